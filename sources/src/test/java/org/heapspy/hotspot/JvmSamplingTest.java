package org.heapspy.hotspot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.file.Fixtures;
import org.heapspy.hotspot.live.Sampling;
import org.heapspy.model.Accuracy;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Space;
import org.heapspy.source.FrozenHeap;
import org.heapspy.source.Warning;
import org.heapspy.testing.GuestJvm;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.Planted;
import org.heapspy.testing.PlantedJvm;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@EnabledOnOs(OS.LINUX)
@Tag("slow")
class JvmSamplingTest {
    private static final Sampling QUIET = Sampling.only(100);

    @TempDir
    Path folder;

    static Stream<Arguments> concurrent() throws IOException {
        return Stream.concat(
                GuestJvm.jdks().stream()
                        .flatMap(jdk ->
                                Stream.of(Arguments.of(jdk, "-XX:+UseZGC"), Arguments.of(jdk, "-XX:+UseShenandoahGC"))),
                Stream.ofNullable(Jdks.all().get(21)).map(jdk -> Arguments.of(jdk, "-XX:+UseZGC -XX:+ZGenerational")));
    }

    @ParameterizedTest
    @MethodSource("concurrent")
    void aConcurrentCollectorsTilesHoldWhatItsLogSaysIsLeft(Path jdk, String options) throws Exception {
        try (var jvm = new PlantedJvm(jdk, folder, options)) {
            jvm.tell("collect");
            jvm.tell("collect");
            try (var watched = new SampledJvm(jvm.process, QUIET)) {
                Frame frame = watched.seen.last();
                Space heap = frame.spaces().get(0);
                boolean z = options.contains("ZGC");
                String log = Files.readString(jvm.log);
                // An idle JVM takes at most a page or a buffer for each thread that it has woken.
                assertThat(frame.readings().usedBytes() >> 20)
                        .isCloseTo(
                                lastNumber(log, z ? "Collection .*->(\\d+)M" : "cleanup .*->(\\d+)M"),
                                within(z ? 4L : 2L));
                assertThat(IntStream.of(Fixtures.stream(heap, "Used").values())
                                .asLongStream()
                                .sum())
                        .isBetween(4L << 20, frame.readings().usedBytes());
                assertThat(frame.readings().capacityBytes())
                        .isBetween(frame.readings().usedBytes(), 64L << 20);
                assertThat(watched.seen.run.traits().tiles()).isEqualTo(RunTraits.TileMeaning.MAP);
                List<String> types = heap.layout().streams().get(1).enumNames();
                long[] counts = Fixtures.stream(heap, "Type").summary();
                if (types.contains("Old")) {
                    assertThat(2 * counts[types.indexOf("Old")])
                            .isEqualTo(lastNumber(log, "Old Generation Statistics:(?s:.*?)Used:.* (\\d+)M"));
                } else {
                    assertThat(counts[types.indexOf(z ? "Large" : "Humongous continued")])
                            .isGreaterThan(1);
                }
                jvm.tell("churn");
                FrozenHeap frozen = watched.pause();
                for (int step = 0; step < 12; step++) {
                    assertThat(frozen.obstacle()
                                    .filter(FrozenHeap.Obstacle.ENCODED_REFERENCES::equals)
                                    .isPresent())
                            .isEqualTo(z);
                    frozen = watched.step();
                }
                assertThat(watched.seen.reports(GcCollection.class)).isNotEmpty();
                assertThat(watched.seen.warnings).isEmpty();
            }
        }
    }

    @Test
    void anIdleJvmIsSeenAtOnceWithNoLogAndThenEdenFills() throws Exception {
        try (var jvm = new PlantedJvm(Jdks.OURS, folder, "-XX:+UseG1GC -Xmn32m -Xms64m");
                var watched = new SampledJvm(jvm.process, QUIET)) {
            watched.seen.awaitFrames(3);
            assertThat(Path.of("/tmp/.java_pid" + jvm.process.pid()))
                    .as("the socket of an attach")
                    .doesNotExist();
            jvm.tell("churn");
            eventually(() -> assertThat(List.copyOf(watched.seen.frames).stream()
                            .map(frame -> Fixtures.stream(frame.spaces().get(0), "Type")
                                    .summary()[Regions.EDEN])
                            .distinct())
                    .hasSizeGreaterThan(8));
            assertThat(List.copyOf(watched.seen.frames)).allSatisfy(frame -> {
                assertThat(watched.seen.run.nameOf(frame)).isEqualTo("Sample");
                assertThat(frame.spaces().get(0).accuracy()).isEqualTo(Accuracy.SAMPLED);
            });
            assertThat(jvm.jcmd("VM.log", "list")).contains("own.log").doesNotContain("heapspy-jvm");
            assertThat(watched.seen.run.facts())
                    .containsEntry("Collector", "G1")
                    .containsEntry("Heap limit", "64 MB")
                    .containsEntry("Program", Planted.class.getName());
        }
    }

    @Test
    void regionsThatG1HasGivenBackAreUncommitted() throws Exception {
        try (var jvm = new PlantedJvm(
                        Jdks.OURS, folder, "-XX:+UseG1GC -Xmx256m -XX:InitialHeapSize=256m -XX:MinHeapSize=8m");
                var watched = new SampledJvm(jvm.process, QUIET)) {
            assertThat(watched.seen.last().readings().capacityBytes() >> 20).isGreaterThanOrEqualTo(256);
            jvm.tell("collect");
            long committed = lastNumber(Files.readString(jvm.log), "Pause Full .*\\((\\d+)M\\)");
            assertThat(committed).isLessThan(128);
            eventually(() -> assertThat(watched.seen.last().readings().capacityBytes() >> 20)
                    .isEqualTo(committed));
        }
    }

    @Test
    void theWindowsWayHasCollectionsAndNoLineForEachRegion() throws Exception {
        try (var jvm = new PlantedJvm(Jdks.OURS, folder, "-XX:+UseG1GC");
                var watched = new SampledJvm(jvm.process, Sampling.FOR_WINDOW)) {
            jvm.tell("churn");
            eventually(
                    () -> assertThat(watched.seen.reports(GcCollection.class)).hasSizeGreaterThan(3));
            assertThat(jvm.jcmd("VM.log", "list").lines().filter(line -> line.contains("heapspy-jvm")))
                    .singleElement()
                    .asString()
                    .doesNotContain("region");
            assertThat(List.copyOf(watched.seen.frames))
                    .extracting(frame -> frame.safepoint().timeMicros())
                    .isSorted();
        }
    }

    @Test
    void theFirstCycleAfterAttachingHasItsCause() throws Exception {
        try (var jvm = new PlantedJvm(Jdks.OURS, folder, "-XX:+UseZGC -XX:-ZProactive -Xmx1g");
                var watched = new SampledJvm(jvm.process, Sampling.FOR_COMMANDS)) {
            jvm.tell("collect");

            eventually(
                    () -> assertThat(watched.seen.reports(GcCollection.class)).isNotEmpty());
            assertThat(List.copyOf(watched.seen.frames))
                    .map(Frame::readings)
                    .filteredOn(readings -> readings.pauseMicros() >= 0)
                    .map(Readings::cause)
                    .containsOnly("System.gc()");
        }
    }

    @Test
    void aJvmThatEndsInMidReadEndsTheRunInGoodOrder() throws Exception {
        try (var jvm = new PlantedJvm(Jdks.OURS, folder, "-XX:+UseG1GC");
                var watched = new SampledJvm(jvm.process, QUIET)) {
            FrozenHeap frozen = watched.pause();
            assertThatThrownBy(() -> frozen.copy(share -> jvm.close()))
                    .isInstanceOf(FrozenHeap.ReleasedException.class)
                    .hasMessageContaining("ended");
            watched.seen.awaitEnd();
            assertThat(watched.seen.failure).isNull();
            assertThat(watched.seen.warnings).isEmpty();
            assertThat(watched.seen.reports).contains(new Report.Status(Report.ProgramState.ENDED));
        }
    }

    @Test
    void whatIsReadAfterTheJvmHasGoneOnIsNotGiven() throws Exception {
        try (var jvm = new PlantedJvm(Jdks.OURS, folder, "-XX:+UseSerialGC");
                var watched = new SampledJvm(jvm.process, QUIET)) {
            FrozenHeap frozen = watched.pause();
            watched.control.resume();
            jvm.tell("churn");
            assertThatThrownBy(() -> SampledJvm.objectsOf(frozen)).isInstanceOf(FrozenHeap.ReleasedException.class);
        }
    }

    @Test
    void anOlderJdkIsWatchedThroughItsLogAndSaysWhy() throws Exception {
        Jdks.compile("Load", folder);
        Process jvm = new ProcessBuilder(Jdks.of(11) + "/bin/java", "-Xmx64m", "Load", "4", "100000000")
                .directory(folder.toFile())
                .start();
        try (var watched = new SampledJvm(jvm, QUIET)) {
            assertThat(watched.seen.warnings)
                    .containsExactly(Warning.of(Warning.Kind.MEMORY_UNREADABLE, "that needs JDK 17 or later"));
            assertThat(watched.seen.run.events()).doesNotContain("Sample");
            assertThat(watched.source.heapWalker()).isEmpty();
        } finally {
            jvm.destroyForcibly();
        }
    }

    private static long lastNumber(String log, String pattern) {
        return Long.parseLong(Pattern.compile(pattern)
                .matcher(log)
                .results()
                .reduce((one, later) -> later)
                .orElseThrow()
                .group(1));
    }
}
