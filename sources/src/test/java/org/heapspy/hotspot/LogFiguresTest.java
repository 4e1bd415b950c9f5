package org.heapspy.hotspot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.file.Fixtures;
import org.heapspy.model.Frame;
import org.heapspy.model.Readings;
import org.heapspy.source.SourceException;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Jdks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs in which a figure is easy to get wrong. */
class LogFiguresTest {
    @TempDir
    Path folder;

    @Test
    void aFullCollectionInsideAYoungOneHasTheWholePauseAndTheSpaces() throws Exception {
        Collected read = ailment("promotion-serial-jdk11.log.gz");
        assertThat(readings(read, 10, Readings.Phase.AFTER).pauseMicros()).isEqualTo(32_308);
        assertThat(readings(read, 9, Readings.Phase.AFTER).pauseMicros()).isEqualTo(Readings.UNKNOWN);
        assertThat(read.frames).allMatch(frame -> frame.spaces().size() == 2);
    }

    @Test
    void aFullCollectionAfterAFailedPromotionIsInsideTheYoungOneThoughItFindsTheHeapFuller() throws Exception {
        String log = """
                [0.010s] Using Concurrent Mark Sweep
                [0.489s] GC(11) Pause Full (Allocation Failure) 61M->16M(61M) 15.160ms
                [0.489s] GC(10) Pause Young (Allocation Failure) 52M->16M(61M) 36.493ms
                """;
        assertThat(Fixtures.pauses(Fixtures.read(folder, log.getBytes(UTF_8)))).containsExactly(36_493L);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aYoungCollectionCountsOnlyWhereItIsNotInsideARemark(boolean timed) throws Exception {
        String log = """
                [0.010s] Using Concurrent Mark Sweep
                [0.100s] GC(1) Pause Initial Mark 30M->30M(61M) 1.000ms
                [0.205s] GC(3) Pause Young (CMS Final Remark) 44M->31M(61M) 5.000ms
                [0.207s] GC(1) Pause Remark 44M->31M(61M) 7.000ms
                [0.300s] GC(4) Pause Initial Mark 40M->40M(61M) 1.000ms
                [0.402s] GC(5) Pause Young (Allocation Failure) 50M->42M(61M) 2.000ms
                [0.405s] GC(4) Pause Remark 42M->42M(61M) 3.000ms
                [0.500s] GC(6) Pause Initial Mark 42M->42M(61M) 1.000ms
                [0.600s] GC(7) Pause Young (CMS Final Remark) 42M->42M(61M) 0.050ms
                [0.620s] GC(6) Pause Remark 42M->42M(61M) 4.000ms
                """;
        Collected read = Fixtures.read(folder, (timed ? log : log.replaceAll("\\[.*] ", "")).getBytes(UTF_8));
        assertThat(Fixtures.pauses(read)).containsExactly(1000L, 7000L, 1000L, 2000L, 3000L, 1000L, 4000L);
        assertThat(read.run.facts()).containsEntry("Collector", "CMS");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-XX:+UseSerialGC -Xmn8m",
                "-XX:+UseConcMarkSweepGC -XX:+CMSScavengeBeforeRemark -XX:CMSInitiatingOccupancyFraction=20 -XX:CMSMaxAbortablePrecleanTime=1"
            })
    void aRealJvmHasAPauseForEachSafepointThatLogsOne(String collector) throws Exception {
        Jdks.runLoad(
                Jdks.of(11),
                folder,
                collector + " -Xmx64m -Xms64m -Xlog:gc:file=plain.log -Xlog:gc*,safepoint:file=whole.log",
                "16 600");
        long stops = Stream.of(Files.readString(folder.resolve("whole.log")).split("Entering safepoint"))
                .filter(safepoint -> safepoint.contains(") Pause "))
                .count();
        assertThat(Files.readAllLines(folder.resolve("plain.log")).stream()
                        .filter(line -> line.contains(") Pause "))
                        .count())
                .isGreaterThan(stops);
        assertThat(Fixtures.pauses(Fixtures.read(folder.resolve("plain.log")))).hasSize((int) stops);
        assertThat(Fixtures.pauses(Fixtures.read(folder.resolve("whole.log")))).hasSize((int) stops);
    }

    @Test
    void theTableOfCandidatesIsNotTheHeap() throws Exception {
        Frame cleanup = ailment("regions-g1-jdk11.log.gz").frames.stream()
                .filter(frame -> frame.readings().name().equals("Pause Cleanup")
                        && frame.readings().phase() == Readings.Phase.AFTER)
                .findFirst()
                .orElseThrow();
        assertThat(cleanup.readings().capacityBytes()).isEqualTo(22 << 20);
        assertThat(Arrays.stream(Fixtures.stream(cleanup.spaces().get(0), "Used")
                                        .values())
                                .sum()
                        >> 20)
                .isEqualTo(13);
    }

    @Test
    void anExcerptThatStartsAtARemarkHasItsCollector() throws Exception {
        Collected read = Fixtures.read(Fixtures.own("field/starts-at-remark.log.gz"));
        assertThat(read.run.facts()).containsEntry("Collector", "G1");
        assertThat(Fixtures.pauses(read)).hasSize(11);
        assertThat(Fixtures.framesOf(read, "Pause Young (Mixed)")).hasSize(2 * 4);
        assertThat(Fixtures.framesOf(read, "Pause Young (Concurrent Start)")).hasSize(2);
    }

    @Test
    void overlappingCyclesKeepTheirOwnFigures() throws Exception {
        Collected read = ailment("crowded-zgc-jdk25.log.gz");
        assertThat(Stream.of(
                        readings(read, 1, Readings.Phase.BEFORE),
                        readings(read, 1, Readings.Phase.AFTER),
                        readings(read, 3, Readings.Phase.BEFORE)))
                .extracting(known -> (known.usedBytes() >> 20) + " of " + (known.capacityBytes() >> 20))
                .containsExactly("38 of 64", "72 of 80", "66 of 72");
    }

    @Test
    void thePhaseOfADegeneratedCycleIsNotItsCause() throws Exception {
        Readings degenerated = readings(ailment("crowded-shenandoah-jdk17.log.gz"), 5, Readings.Phase.AFTER);
        assertThat(degenerated.name()).isEqualTo("Pause Degenerated GC (Mark)");
        assertThat(degenerated.cause()).isEqualTo("Allocation Failure");
    }

    @Test
    void pausesThatWereNotLoggedAreSaidToBeUnknown() throws Exception {
        Collected read = Fixtures.read(Fixtures.own("field/zgc-plain.log.gz"));
        assertThat(Fixtures.warningKinds(read)).contains(Warning.Kind.LOG_WITHOUT_PAUSES);
        assertThat(Fixtures.stream(read.last().spaces().get(0), "Used").summary())
                .as("no capacity was logged")
                .hasSize(1);
    }

    @Test
    void droppedMessagesAreALossAndLeaveNoTableWithHoles() throws Exception {
        Collected read = ailment("dropped-g1-jdk17.log.gz");
        assertThat(read.warnings).extracting(Warning::kind).contains(Warning.Kind.LOG_MESSAGES_DROPPED);
        assertThat(read.frames)
                .isNotEmpty()
                .allMatch(frame -> IntStream.range(0, frame.spaces().get(0).tiles())
                        .allMatch(frame.spaces().get(0)::isUsed));
    }

    static Stream<Path> everyFile() throws IOException {
        try (Stream<Path> samples = Files.list(Fixtures.own("hotspot"));
                Stream<Path> ailments = Files.list(Fixtures.own("ailments"))) {
            return Stream.concat(samples, ailments)
                    .filter(file -> file.toString().endsWith(".gz"))
                    .toList()
                    .stream();
        }
    }

    @ParameterizedTest
    @MethodSource("everyFile")
    void theSpacesAddUpToTheHeapsUse(Path file) throws Exception {
        for (Frame frame : Fixtures.read(file).frames) {
            List<long[]> summaries = frame.spaces().stream()
                    .map(space -> Fixtures.stream(space, "Used").summary())
                    .toList();
            if (frame.readings().usedBytes() != Readings.UNKNOWN
                    && summaries.stream().allMatch(Objects::nonNull)) {
                assertThat(summaries.stream().mapToLong(summary -> summary[0]).sum())
                        .as("%s", frame.readings())
                        .isEqualTo(frame.readings().usedBytes());
            }
        }
    }

    private static Readings readings(Collected read, long gcId, Readings.Phase phase) {
        return read.frames.stream()
                .map(Frame::readings)
                .filter(known -> known.gcId() == gcId && known.phase() == phase)
                .findFirst()
                .orElseThrow();
    }

    private static Collected ailment(String name) throws SourceException {
        return Fixtures.read(Fixtures.own("ailments/" + name));
    }
}
