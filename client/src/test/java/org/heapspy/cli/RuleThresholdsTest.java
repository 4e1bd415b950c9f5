package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Judges logs of G1 that are written for one rule each, with a collection every ten seconds unless they say otherwise. */
class RuleThresholdsTest {
    private static final String YOUNG = "Pause Young (Normal) (G1 Evacuation Pause) ";
    private static final String FULL = "Pause Full (G1 Compaction Pause) ";

    @TempDir
    Path folder;

    @Test
    void promotedGarbageThatAFullCollectionFreesIsNoLeak() throws IOException {
        IntFunction<String> rising = id -> YOUNG + (300 + 5 * id) + "M->" + (100 + 5 * id) + "M(1024M) 5.000ms";

        assertThat(judge(80, rising)).as("until the old space is collected").isEmpty();
        assertThat(judge(80, id -> id == 79 ? FULL + "700M->100M(1024M) 90.000ms" : rising.apply(id)))
                .isEmpty();
        assertThat(judge(80, id -> id == 79 ? FULL + "1000M->495M(1024M) 90.000ms" : rising.apply(id)))
                .containsExactly("leak problem [\"-XX:+HeapDumpOnOutOfMemoryError\"]");
    }

    @Test
    void aPauseIsLongFromHalfASecondUnlessAToolAskedForIt() throws IOException {
        assertThat(judge(3, id -> YOUNG + "300M->100M(1024M) 499.000ms")).isEmpty();
        assertThat(judge(3, id -> "Pause Full (Heap Dump Initiated GC) 300M->100M(1024M) 900.000ms"))
                .isEmpty();
        assertThat(judge(3, id -> YOUNG + "300M->100M(1024M) 500.000ms")).containsExactly("long-pause warning ");
        assertThat(judge(3, id -> YOUNG + "300M->100M(1024M) 2000.000ms")).containsExactly("long-pause problem ");
    }

    @Test
    void pausesFarLongerThanTheirCpuTimeAreStarved() throws IOException {
        String pause = YOUNG + "300M->100M(1024M) 200.000ms\n";

        assertThat(judge(10, id -> pause + "User=0.39s Sys=0.00s Real=0.20s")).isEmpty();
        assertThat(judge(10, id -> pause + "User=0.03s Sys=0.00s Real=0.20s")).containsExactly("cpu-starved warning ");
    }

    @Test
    void fullCollectionsWithRoomLeftAreFragmentationAndALargeHeapGrowsByHalf() throws IOException {
        assertThat(judge(3, id -> FULL + "500M->300M(1024M) 90.000ms"))
                .containsExactly("fragmentation warning [\"-Xmx1536m\"]");
        assertThat(judge(3, id -> FULL + "1000M->300M(1024M) 90.000ms")).isEmpty();
    }

    @Test
    void aLiveSetThatRisesAtEachDailyFullCollectionIsALeakInAnyHeap() throws IOException {
        Verdicts verdicts = verdicts(
                "8G",
                5 * 24 + 11,
                3600,
                hour -> hour % 24 == 23
                        ? "Pause Full (System.gc()) 4000M->" + (300 + 30 * (hour / 24)) + "M(8192M) 90.000ms"
                        : YOUNG + "4000M->" + (300 + 30 * (hour / 24) + 20 * (hour % 24)) + "M(8192M) 5.000ms");
        assertThat(verdicts.troubles()).containsExactly("problem leak");
        assertThat(verdicts.text("leak", "evidence"))
                .contains("to 420 MB", "days")
                .doesNotContain("cache");
    }

    @Test
    void dailyFullCollectionsShowALeakAmongCyclesThatLeaveGarbage() throws IOException {
        Verdicts verdicts = verdicts("8G", 6 * 24, 3600, hour -> switch (hour % 24) {
            case 23 -> "Pause Full (System.gc()) 4000M->" + (300 + 30 * (hour / 24)) + "M(8192M) 90.000ms";
            case 8, 16 -> "Concurrent Mark Cycle 100.000ms";
            default -> YOUNG + "4000M->" + (500 + 40 * (hour % 24)) + "M(8192M) 5.000ms";
        });
        assertThat(verdicts.troubles()).containsExactly("problem leak");
    }

    @Test
    void aDailyLoadIsNoLeakAtWhateverHourTheLogEnds() throws IOException {
        for (int hours = 72; hours < 96; hours++) {
            assertThat(verdicts(
                                    "1G",
                                    hours,
                                    3600,
                                    hour -> FULL + "1000M->" + Math.round(400 - 250 * Math.cos(hour * Math.PI / 12))
                                            + "M(1024M) 90.000ms")
                            .all("leak"))
                    .as("%d hours", hours)
                    .isEmpty();
        }
    }

    @Test
    void aPlateauIsNoGrowthAndALeakThatStartsLateNamesItsStart() throws IOException {
        assertThat(judge(600, id -> FULL + "1000M->" + Math.min(500, 100 + 2 * id) + "M(1024M) 90.000ms"))
                .isEmpty();
        Verdicts late =
                verdicts("1G", 600, 10, id -> FULL + "1000M->" + Math.max(100, 3 * id - 1200) + "M(1024M) 90.000ms");
        assertThat(late.troubles()).containsExactly("problem leak");
        assertThat(late.all("leak").get(0).get("startMs").asInt()).isBetween(4_000_000, 4_500_000);
    }

    @Test
    void aCacheThatFillsEverMoreSlowlyIsNoLeak() throws IOException {
        LongUnaryOperator cached = id -> Math.round(500 * (1 - Math.exp(-id / 12.0)));
        for (int collections = 25; collections <= 100; collections += 5) {
            assertThat(verdicts(
                                    "1G",
                                    collections,
                                    1,
                                    id -> "Pause Full (G1 Periodic Collection) " + (cached.applyAsLong(id) + 500)
                                            + "M->" + cached.applyAsLong(id) + "M(1024M) 9.000ms")
                            .troubles())
                    .as("%d collections", collections)
                    .isEmpty();
        }
    }

    @Test
    void aMinuteOfGrowingMetaspaceGetsNoThresholdThatWouldHideIt() throws IOException {
        IntFunction<String> metaspace = id -> "Metaspace: 99999K(99999K)->" + 170 * id + "K(99999K)\n";
        Verdicts collected = verdicts(
                "1G",
                60,
                1,
                id -> metaspace.apply(id) + (id % 22 == 21 ? "Pause Full (Metadata GC Threshold) " : YOUNG)
                        + "300M->100M(1024M) 5.000ms");
        assertThat(collected.troubles()).containsExactly("warning metaspace");
        assertThat(collected.flags("metaspace")).isEmpty();
        assertThat(verdicts("1G", 60, 1, id -> metaspace.apply(id) + YOUNG + "300M->100M(1024M) 5.000ms")
                        .rows())
                .extracting(row -> row.get("title").asText())
                .contains("Cannot tell: are class loaders leaking?");
    }

    @Test
    void briefGrowthInAnEmptyHeapMayBeACache() throws IOException {
        Verdicts verdicts = verdicts("1G", 30, 1, id -> FULL + "1000M->" + (100 + 8 * id) + "M(1024M) 9.000ms");
        assertThat(verdicts.troubles()).isEmpty();
        assertThat(verdicts.text("leak", "evidence")).contains("cache");
    }

    @Test
    void aLeakInTheLastHoursOfAWeekExplainsTheDeathUnlessTheErrorFreesIt() throws IOException {
        int calm = 7 * 24 * 6;
        IntFunction<String> dying = id -> {
            long live = Math.min(1020, 100 + 40L * Math.max(0, id - calm));
            return FULL + "1020M->" + live + "M(1024M) 9.000ms"
                    + (live == 1020 ? "\njava.lang.OutOfMemoryError: Java heap space" : "");
        };
        assertThat(verdicts("1G", calm + 25, 600, dying).troubles())
                .containsExactly("problem out-of-memory", "problem leak");
        Verdicts freed = verdicts("1G", calm + 40, 600, id -> dying.apply(id < calm + 25 ? id : 0));
        assertThat(freed.troubles()).containsExactly("problem out-of-memory");
        assertThat(freed.text("out-of-memory", "evidence")).contains("a single task");
    }

    @Test
    void aCrowdedHourIsFoundInACalmDay() throws IOException {
        Verdicts verdicts = verdicts(
                "1G",
                20_000,
                2,
                id -> id >= 5000 && id < 6000
                        ? FULL + "1020M->800M(1024M) 400.000ms"
                        : YOUNG + "700M->100M(1024M) 5.000ms");
        assertThat(verdicts.troubles()).containsExactly("problem heap-too-small");
        assertThat(verdicts.text("heap-too-small", "evidence"))
                .startsWith("From 2 h 46 min to 3 h 20 min")
                .contains("20% of the time");
    }

    @Test
    void metaspaceThatGrowsForHoursIsAWarningAndOneThatIsUnloadedIsNot() throws IOException {
        IntFunction<String> full = megabytes -> "Metaspace: 999999K(999999K)->" + 1024 * megabytes + "K(999999K)\n"
                + FULL + "1000M->100M(1024M) 90.000ms";
        Verdicts growing = verdicts("1G", 100, 600, id -> full.apply(80 + id));
        assertThat(growing.troubles()).containsExactly("warning metaspace");
        assertThat(growing.text("metaspace", "advice"))
                .contains("class loaders")
                .doesNotContain("-XX:MetaspaceSize");
        assertThat(verdicts("1G", 100, 600, id -> full.apply(80 + 4 * (id % 25)))
                        .troubles())
                .isEmpty();
    }

    @Test
    void threadsThatStallTogetherLoseThatTimeOnce() throws IOException {
        Stream<String> stalls = IntStream.range(0, 100)
                .mapToObj(thread -> "[50.000s][info][gc] Allocation Stall (worker-" + thread + ") 200.000ms");
        Verdicts verdicts = Verdicts.of(Files.write(
                folder.resolve("gc.log"),
                Stream.of(
                                Stream.of(
                                        "[0.003s][info][gc] Using The Z Garbage Collector",
                                        "[1.000s][info][gc] GC(0) Garbage Collection (Warmup) 100M(10%)->20M(2%)"),
                                stalls,
                                Stream.of(
                                        "[100.000s][info][gc] GC(1) Garbage Collection (Proactive) 100M(10%)->20M(2%)"))
                        .flatMap(lines -> lines)
                        .toList()));
        assertThat(verdicts.troubles()).containsExactly("warning allocation-stall");
        assertThat(verdicts.text("allocation-stall", "evidence")).contains("100 times", "200 ms in all");
    }

    @ParameterizedTest
    @CsvSource({
        "Memory: 16384M, -Xmx2400m, three times the live set of 800 MB",
        "Memory: 2048M, -Xmx1536m, three quarters of the 2 GB",
        "Memory: 1400M, '', cannot grow"
    })
    void aLargerHeapStaysWithinTheMachinesMemory(String memory, String flag, String reason) throws IOException {
        Verdicts verdicts =
                verdicts("1G\n[0.004s][info][gc,init] " + memory, 50, 2, id -> FULL + "1020M->800M(1024M) 400.000ms");
        assertThat(String.join(" ", verdicts.flags("heap-too-small"))).isEqualTo(flag);
        assertThat(verdicts.text("heap-too-small", "advice")).contains(reason);
    }

    @Test
    void theCommittedSizeIsNotTakenForTheLimit() throws IOException {
        Verdicts verdicts = verdicts("unknown", 50, 2, id -> FULL + "1020M->800M(1024M) 400.000ms");
        assertThat(verdicts.flags("heap-too-small")).isEmpty();
        assertThat(verdicts.text("heap-too-small", "advice")).contains("does not give the maximum heap size");
    }

    private List<String> judge(int collections, IntFunction<String> messages) throws IOException {
        return verdicts("1G", collections, 10, messages).rows().stream()
                .filter(row -> !row.get("severity").asText().equals("note"))
                .map(row -> row.get("rule").asText() + " " + row.get("severity").asText() + " "
                        + (row.path("flags").isEmpty() ? "" : row.get("flags")))
                .toList();
    }

    private Verdicts verdicts(String limit, int collections, int seconds, IntFunction<String> messages)
            throws IOException {
        Stream<String> lines = IntStream.range(0, collections)
                .boxed()
                .flatMap(id -> messages.apply(id)
                        .lines()
                        .map(line -> line.startsWith("java.")
                                ? line
                                : "[" + seconds * (id + 1) + ".000s][info]["
                                        + (line.startsWith("User") ? "gc,cpu" : "gc") + "] GC(" + id + ") " + line));
        return Verdicts.of(Files.write(
                folder.resolve("gc.log"),
                Stream.concat(
                                Stream.of(
                                        "[0.003s][info][gc] Using G1",
                                        "[0.004s][info][gc,init] Heap Max Capacity: " + limit),
                                lines)
                        .toList()));
    }
}
