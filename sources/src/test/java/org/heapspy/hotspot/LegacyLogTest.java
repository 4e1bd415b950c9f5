package org.heapspy.hotspot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.file.Fixtures;
import org.heapspy.model.GcCollection;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Jdks;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The logs of JDK 7 and 8. */
class LegacyLogTest {
    private static final String YOUNG =
            "1.000: [GC (Allocation Failure) [PSYoungGen: 8192K->1024K(9216K)] 9000K->3000K(19456K), 0.0050000 secs] [Times: user=0.02 sys=0.01, real=0.01 secs]\n";

    @TempDir
    Path folder;

    static Stream<Arguments> flags() {
        List<String> mixes = List.of(
                "-XX:-PrintGCTimeStamps -XX:-PrintGCCause",
                "-XX:+PrintGCDetails -XX:+PrintGCDateStamps -XX:+PrintGCID -XX:+PrintGCApplicationStoppedTime",
                "-XX:+PrintGCDetails -XX:+PrintHeapAtGC -XX:+PrintTenuringDistribution -XX:+PrintAdaptiveSizePolicy -XX:+PrintReferenceGC -XX:PrintFLSStatistics=1 -XX:+PrintPromotionFailure -XX:+PrintGCApplicationConcurrentTime",
                "-XX:+PrintHeapAtGC -XX:+PrintTenuringDistribution -XX:+PrintAdaptiveSizePolicy -XX:PrintFLSStatistics=1");
        return Stream.of("Serial", "Parallel", "ConcMarkSweep", "G1")
                .flatMap(collector -> mixes.stream().map(mix -> Arguments.of(collector, mix)));
    }

    /** The JVM saves its counters as it exits, and these are what {@code jstat} reads. */
    @ParameterizedTest
    @MethodSource("flags")
    @Tag("slow")
    void aRealLogAgreesWithJstat(String collector, String flags) throws Exception {
        Path jdk = Jdks.of(8);
        Jdks.runLoad(
                jdk,
                folder,
                "-XX:+Use" + collector + "GC -Xmx48m -Xms48m -Xloggc:gc.log -XX:PerfDataSaveFile=counters " + flags,
                "16 300 explicit");
        Process jstat = new ProcessBuilder(
                        jdk.resolve("bin/jstat").toString(),
                        "-J-Duser.language=en",
                        "-gcutil",
                        folder.resolve("counters").toUri().toString())
                .start();
        List<List<String>> table = new String(jstat.getInputStream().readAllBytes(), UTF_8)
                .lines()
                .map(line -> List.of(line.strip().split(" +")))
                .toList();
        ToDoubleFunction<String> counter =
                name -> Double.parseDouble(table.get(1).get(table.get(0).indexOf(name)));

        Collected read = Fixtures.read(folder.resolve("gc.log"));

        List<GcCollection> collections = read.reports(GcCollection.class);
        Map<GcCollection.Scope, Long> counts =
                collections.stream().collect(Collectors.groupingBy(GcCollection::scope, Collectors.counting()));
        long young =
                counts.getOrDefault(GcCollection.Scope.YOUNG, 0L) + counts.getOrDefault(GcCollection.Scope.MIXED, 0L);
        long full = counts.get(GcCollection.Scope.FULL);
        assertThat(read.warnings).noneMatch(Warning::dataLost);
        if (collector.equals("Parallel") || collector.equals("G1")) {
            assertThat(List.of(young, full))
                    .containsExactly((long) counter.applyAsDouble("YGC"), (long) counter.applyAsDouble("FGC"));
        } else {
            // A young collection that turns into a full one is in both counters.
            assertThat((long) counter.applyAsDouble("YGC")).isBetween(young, young + full);
        }
        double seconds = collections.stream()
                        .filter(each -> !collector.equals("G1") || each.scope() != GcCollection.Scope.MAJOR)
                        .mapToLong(GcCollection::pauseMicros)
                        .sum()
                / 1e6;
        assertThat(seconds).isCloseTo(counter.applyAsDouble("GCT"), within(0.05 + seconds / 4));
    }

    @Test
    void aRealRotationIsOneRun() throws Exception {
        Jdks.runLoad(
                Jdks.of(8),
                folder,
                "-XX:+UseParallelGC -Xmx64m -Xmn4m -Xloggc:gc.log -XX:+PrintGCDetails -XX:+UseGCLogFileRotation -XX:NumberOfGCLogFiles=30 -XX:GCLogFileSize=8k",
                "4 400");
        List<Path> parts;
        try (Stream<Path> files = Files.list(folder)) {
            parts = files.filter(file -> file.getFileName().toString().startsWith("gc.log"))
                    .toList();
        }
        long pauses = 0;
        for (Path part : parts) {
            pauses += Files.readAllLines(part).stream()
                    .filter(line -> line.contains("[Times: "))
                    .count();
        }

        Collected read = Fixtures.read(folder);

        assertThat(parts).hasSizeGreaterThan(2);
        assertThat(Fixtures.pauses(read)).hasSize((int) pauses);
        assertThat(read.warnings).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "SampleOpenJdk1_8_0-332, 8",
        "SampleSun1_7_0CmsPrintFlsStats1, 2",
        "SampleSun1_7_0G1_DateStamp_Detailed-mixedLine2, 2",
        "SampleSun1_7_0_02PrintApplicationTimeTenuringDistribution, 3",
        "SampleSun1_7_0_40CMS_PrintGCCause, 127",
        "SampleSun1_7_0G1_AppStopped_TenuringDist_Ergonomics_comma, 1",
        "SampleSun1_8_0CMS_HeadDumpBeforeFullGc, 1",
        "SampleSun1_8_0CMS_ScavengeBR_HeapAtGC_TenuringDist_PrintFLS, 1",
        "SampleSun1_8_0CmsPrintGcId, 10",
        "SampleSun1_8_0G1HumongousMixed, 1"
    })
    void otherPeoplesLogsHaveThePausesOfTheirText(String name, int pauses) throws Exception {
        Collected read = Fixtures.read(Fixtures.shared("public/gc-logs/before-jdk-9/" + name + ".txt"));

        assertThat(Fixtures.pauses(read)).hasSize(pauses);
        assertThat(read.warnings).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {".", ","})
    void aPauseHasItsPoolsAndCpuTimesWithEitherDecimalMark(String mark) throws Exception {
        GcCollection young =
                read(YOUNG.replace(".", mark)).reports(GcCollection.class).get(0);

        assertThat(young.startMicros()).isEqualTo(1_000_000);
        assertThat(young.pauseMicros()).isEqualTo(5000);
        assertThat(young.cause()).isEqualTo(GcCollection.Cause.ALLOCATION);
        assertThat(young.promotedBytes()).isEqualTo((1976 - 808) << 10);
        assertThat(young.cpu()).isEqualTo(new GcCollection.CpuTimes(20_000, 10_000, 10_000));
    }

    @Test
    void aConcurrentLineLateInALongPauseIsNoRestart() throws Exception {
        Collected read = read("""
            50.000: [GC (Allocation Failure) 50.000: [ParNew: 900K->900K(1000K), 0.0000100 secs]50.000: [CMS70.000: [CMS-concurrent-mark: 9.000/21.000 secs] [Times: user=1.00 sys=0.00, real=21.00 secs]
             (concurrent mode failure): 8000K->2000K(9000K), 29.9000000 secs] 8900K->2000K(10000K), [Metaspace: 70K->70K(9000K)], 30.0000000 secs]
            """);

        assertThat(read.warnings).isEmpty();
        assertThat(read.reports(GcCollection.class)).singleElement().satisfies(full -> {
            assertThat(full.startMicros()).isEqualTo(50_000_000);
            assertThat(full.pauseMicros()).isEqualTo(30_000_000);
            assertThat(full.failures()).containsExactly(GcCollection.Failure.CONCURRENT);
        });
    }

    @Test
    void aPauseThatIsNotUnderstoodIsAWarningWithItsLine() throws Exception {
        Collected read =
                read(YOUNG + "2.000: [Novel GC 900K->100K(1000K), 0.0100000 secs]\n" + YOUNG.replace("1.000", "3.000"));

        assertThat(Fixtures.pauses(read)).hasSize(2);
        assertThat(read.warnings).singleElement().satisfies(warning -> {
            assertThat(warning.kind()).isEqualTo(Warning.Kind.LOG_LINES_NOT_UNDERSTOOD);
            assertThat(warning.counts()).containsExactly(1L, 2L);
        });
    }

    @Test
    void aYoungCollectionWithoutSizesIsOneThatFailed() throws Exception {
        assertThat(read(YOUNG + "2.000: [GC , 0.0100000 secs]\n2.010: [Full GC  900K->100K(1000K), 0.0200000 secs]\n")
                        .reports(GcCollection.class)
                        .get(1)
                        .failures())
                .containsExactly(GcCollection.Failure.PROMOTION);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "JRockit | [memory ] 1.000: GC 900K->100K (1000K), 12.000 ms",
                "IBM's JDK 1.4 | <AF[1]: Allocation Failure. need 528 bytes, 0 ms since last AF>"
            })
    void anOlderLogIsRefusedByName(String name, String line) {
        assertThatThrownBy(() -> read(line + "\n")).hasMessageContaining(name);
    }

    @ParameterizedTest
    @CsvSource({"100000, 2", "100001, 1"})
    void aLinePastTheLimitIsALoss(int length, int pauses) throws Exception {
        String second = YOUNG.replace("1.000", "2.000").strip();
        Collected read = read(YOUNG + " ".repeat(length - second.length()) + second + "\n");

        assertThat(Fixtures.pauses(read)).hasSize(pauses);
        assertThat(read.warnings).filteredOn(Warning::dataLost).hasSize(2 - pauses);
    }

    private Collected read(String log) throws Exception {
        return Fixtures.read(folder, log.getBytes(UTF_8));
    }
}
