package org.heapspy.hotspot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.List;
import org.heapspy.file.Fixtures;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.Frame;
import org.heapspy.model.Report;
import org.heapspy.source.SourceException;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.Programs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class FlightRecordingTest {
    private static final String RECORDING = " -Xmx64m -Xms64m -XX:StartFlightRecording=filename=run.jfr";

    @TempDir
    Path folder;

    @Test
    void aChunkThatWasNeverFinishedIsReadAndIsALoss() throws Exception {
        Collected read = field("killed");
        assertThat(Fixtures.pauses(read)).hasSize(20);
        assertThat(Fixtures.warningKinds(read)).containsExactly(Warning.Kind.JFR_UNFINISHED);
    }

    @Test
    void twoRunsInOneFileDoNotShareTheirIds() throws Exception {
        Collected read = field("two-runs");
        assertThat(Fixtures.pauses(read)).hasSize(52);
        assertThat(Fixtures.pauses(read).stream().mapToLong(Long::longValue).sum())
                .isCloseTo(230_827, within(10L));
        assertThat(Fixtures.warningKinds(read)).containsExactly(Warning.Kind.JFR_OF_SEVERAL_RUNS);
    }

    @Test
    void aChunkThatComesTwiceCountsOnce() throws Exception {
        byte[] chunk = Fixtures.bytes(Fixtures.own("hotspot/g1-default-jdk17.jfr.gz"));
        Path twice = Files.write(Files.write(folder.resolve("twice"), chunk), chunk, StandardOpenOption.APPEND);
        assertThat(Fixtures.read(twice).texts())
                .isEqualTo(Fixtures.read(folder, chunk).texts());
    }

    @Test
    void cmsOnJdk8IsNamedAsSuch() throws Exception {
        Collected read = field("cms-jdk8");
        assertThat(read.run.facts()).containsEntry("Collector", "CMS").containsEntry("JDK", "1.8.0_472-b08");
        assertThat(Fixtures.framesOf(read, "ParNew")).hasSize(2 * 8);
    }

    @Test
    void epsilonIsNotSerial() throws Exception {
        assertThat(record(Jdks.OURS, "-XX:+UnlockExperimentalVMOptions -XX:+UseEpsilonGC", "1 2")
                        .run
                        .facts())
                .containsEntry("Collector", "Epsilon");
    }

    @Test
    void aFullCollectionOnJdk8DoesNotMakeG1Serial() throws Exception {
        assertThat(record(Jdks.of(8), "-XX:+UseG1GC", "1 2 explicit").run.facts())
                .containsEntry("Collector", "G1");
    }

    @Test
    void aYoungCollectionInsideARemarkIsNoPauseOfItsOwn() throws Exception {
        Collected read = record(
                Jdks.of(11),
                "-XX:+UseConcMarkSweepGC -XX:+CMSScavengeBeforeRemark -XX:CMSInitiatingOccupancyFraction=20 -XX:CMSMaxAbortablePrecleanTime=1",
                "16 600");
        assertThat(Fixtures.framesOf(read, "Final Mark")).isNotEmpty();
        long end = 0;
        for (Frame frame : read.frames) {
            if (frame.readings().pauseMicros() > 0) {
                assertThat(frame.safepoint().timeMicros() - frame.readings().pauseMicros())
                        .as("%s", frame.readings())
                        .isGreaterThan(end - 500);
                end = frame.safepoint().timeMicros();
            }
        }
    }

    @Test
    void whatShortLivedVirtualThreadsAllocateIsEstimated() throws Exception {
        Path jdk = Jdks.of(Math.max(21, Collections.max(Jdks.all().keySet())));
        assertThat(record(jdk, "-XX:+UseG1GC", "1 200 virtual")
                        .reports(Report.Classes.class)
                        .get(0)
                        .rows())
                .filteredOn(row -> row.name().equals("long[]"))
                .singleElement()
                .satisfies(row -> assertThat(row.bytes() >> 20).isBetween(100L, 500L));
    }

    /** The log says "Out Of Memory" for each error. A "cache" only stalls, unless the machine is very busy. */
    @ParameterizedTest
    @CsvSource({"17, request", "17, array", "25, request", "25, array", "25, cache"})
    void zgcsRefusalsAreFoundAsInItsLog(int jdk, String ending) throws Exception {
        String output = Programs.output(new ProcessBuilder(
                        Jdks.of(jdk).resolve("bin/java").toString(),
                        "-XX:+UseZGC",
                        "-Xmx58m",
                        "-Xlog:gc",
                        "-XX:StartFlightRecording=filename=run.jfr",
                        Fixtures.own("deaths/Deaths.java").toAbsolutePath().toString(),
                        ending)
                .directory(folder.toFile()));
        long logged =
                output.lines().filter(line -> line.contains("Out Of Memory (")).count();

        List<AllocationFailure> found = Fixtures.read(folder.resolve("run.jfr")).reports(AllocationFailure.class);

        assertThat(logged > 0 || ending.equals("cache")).as(output).isTrue();
        assertThat(found.stream().anyMatch(failure -> failure.kind() == AllocationFailure.Kind.HEAP))
                .isEqualTo(logged > 0);
    }

    private Collected record(Path jdk, String options, String arguments) throws Exception {
        Jdks.runLoad(jdk, folder, options + RECORDING, arguments);
        return Fixtures.read(folder.resolve("run.jfr"));
    }

    private static Collected field(String name) throws SourceException {
        return Fixtures.read(Fixtures.own("field/" + name + ".jfr.gz"));
    }
}
