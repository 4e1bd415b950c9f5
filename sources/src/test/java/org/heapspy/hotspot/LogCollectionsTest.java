package org.heapspy.hotspot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;
import org.heapspy.file.Fixtures;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Stall;
import org.heapspy.source.SourceException;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class LogCollectionsTest {
    @Test
    void aSweepThatEndsInsideAFullCollectionWasInterrupted(@TempDir Path scratch) throws Exception {
        Collected run = Fixtures.read(scratch, """
                [0.1s][info][gc] Using Concurrent Mark Sweep
                [1.621s][info][gc] GC(43) Pause Initial Mark 45M->45M(61M) 0.232ms
                [1.661s][info][gc] GC(43) Pause Remark 59M->59M(61M) 8.779ms
                [1.665s][info][gc,start] GC(44) Pause Full (Allocation Failure)
                [1.669s][info][gc] GC(43) Concurrent Sweep 7.653ms
                [1.704s][info][gc] GC(44) Pause Full (Allocation Failure) 61M->44M(61M) 39.293ms
                """.getBytes(UTF_8));
        assertThat(run.reports(GcCollection.class))
                .filteredOn(each -> each.gcId() == 44)
                .flatExtracting(GcCollection::failures)
                .containsExactly(GcCollection.Failure.CONCURRENT);
    }

    @TempDir
    Path folder;

    static Stream<Arguments> ailments() throws IOException {
        return Fixtures.table(Fixtures.own("ailments/expected.tsv")).stream()
                .map(row -> Arguments.of(row[0], List.of(row).subList(2, 8)));
    }

    @ParameterizedTest
    @MethodSource("ailments")
    void anAilingLogHasTheFiguresCountedFromItsText(String name, List<String> expected) throws Exception {
        Collected read = Fixtures.read(Fixtures.own("ailments/" + name));
        List<GcCollection> collections = read.reports(GcCollection.class);
        LongSummaryStatistics pauses = collections.stream()
                .flatMap(collection -> collection.pauses().stream())
                .mapToLong(GcCollection.Pause::micros)
                .summaryStatistics();
        LongSummaryStatistics stalls = lengths(read, Stall.Kind.ALLOCATION);

        // JDK 8 logs tenths of microseconds. For a concurrent mode failure the table has the old space's time, and not
        // the pause's.
        assertThat(pauses.getSum())
                .isCloseTo(
                        Long.parseLong(expected.get(1).replace(".", "")),
                        within(name.contains("jdk8") ? pauses.getSum() / 1000 : 0));
        assertThat(List.of(
                        pauses.getCount(),
                        collections.stream()
                                .filter(each -> each.scope() == GcCollection.Scope.FULL)
                                .count(),
                        collections.stream()
                                .filter(each -> each.failures().contains(GcCollection.Failure.EVACUATION))
                                .count(),
                        stalls.getCount(),
                        stalls.getSum()))
                .isEqualTo(Stream.concat(
                                Stream.of(expected.get(0)), expected.stream().skip(2))
                        .map(figure -> Long.valueOf(figure.replace(".", "")))
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("org.heapspy.hotspot.LogFiguresTest#everyFile")
    void aCollectionsPausesLieInsideItAndLeadToTheirFrames(Path file) throws Exception {
        Collected read = Fixtures.read(file);
        List<GcCollection> collections = read.reports(GcCollection.class);

        assertThat(collections)
                .extracting(GcCollection::gcId)
                .filteredOn(id -> id != Readings.UNKNOWN)
                .doesNotHaveDuplicates();
        assertThat(collections.stream()
                        .flatMap(collection -> collection.pauses().stream())
                        .map(GcCollection.Pause::micros))
                .containsExactlyInAnyOrderElementsOf(Fixtures.pauses(read));
        for (GcCollection collection : collections) {
            for (GcCollection.Pause pause : collection.pauses()) {
                assertThat(pause.startMicros()).isBetween(collection.startMicros(), collection.endMicros());
                assertThat(pause.safepoint()).isBetween(collection.firstSafepoint(), collection.lastSafepoint());
                assertThat(read.frames.get((int) pause.safepoint()).readings().pauseMicros())
                        .isEqualTo(pause.micros());
            }
        }
    }

    @Test
    void stallsAreKnownWherePausesAreNot() throws Exception {
        Collected read = field("zgc-plain");

        assertThat(lengths(read, Stall.Kind.ALLOCATION).getCount()).isEqualTo(17);
        assertThat(lengths(read, Stall.Kind.ALLOCATION).getSum()).isEqualTo(124_536);
        assertThat(read.reports(GcCollection.class))
                .hasSize(8)
                .allMatch(each -> each.pauseMicros() == Readings.UNKNOWN);
    }

    @Test
    void aStopIncludesTheTimeToReachItsSafepoint() throws Exception {
        assertThat(field("slow-safepoint").reports(Stall.class))
                .extracting(Stall::kind, Stall::micros, Stall::stoppedMicros)
                .containsExactly(tuple(Stall.Kind.SAFEPOINT, 1_655_649L, 1_670_090L));
    }

    @Test
    void aLogOfOnlySafepointsOpens() throws Exception {
        Collected read = field("safepoint-only");

        assertThat(read.reports(Stall.class)).hasSize(8);
        assertThat(read.reports(GcCollection.class)).isEmpty();
        assertThat(read.warnings).noneMatch(Warning::dataLost);
    }

    @Test
    void aCollectionEndsAtItsClockTime() throws Exception {
        assertThat(Instant.ofEpochMilli(
                        field("wall-clock").reports(GcCollection.class).get(0).endEpochMillis()))
                .isEqualTo("2026-12-26T20:52:57.837Z");
    }

    @Test
    void metaspaceIsKnownAfterEachCollection() throws Exception {
        assertThat(field("metaspace").reports(GcCollection.class))
                .extracting(
                        GcCollection::gcId,
                        each -> each.pool(GcCollection.Pool.METASPACE).after() >> 10)
                .contains(tuple(0L, 2161L), tuple(14L, 26_843L));
    }

    @Test
    void anExcerptHasItsMixedCollections() throws Exception {
        assertThat(field("starts-at-remark").reports(GcCollection.class))
                .filteredOn(each -> each.scope() == GcCollection.Scope.MIXED)
                .hasSize(4);
    }

    @Test
    void aCollectionHasItsPoolsAgesAndCpuTimes() throws Exception {
        String log = """
                [0.004s][info][gc] Using Serial
                [0.300s][info][gc,start] GC(0) Pause Young (Allocation Failure)
                [0.305s][trace][gc,age] GC(0) - age   1:     500000 bytes,     500000 total
                [0.305s][trace][gc,age] GC(0) - age   3:       1000 bytes,     501000 total
                [0.305s][info][gc,heap] GC(0) DefNew: 8000K(9216K)->500K(9216K) Eden: 7900K(8192K)->0K(8192K) From: 100K(1024K)->500K(1024K)
                [0.305s][info][gc,heap] GC(0) Tenured: 1000K(10240K)->3000K(10240K)
                [0.305s][info][gc] GC(0) Pause Young (Allocation Failure) 8M->3M(19M) 5.000ms
                [0.305s][info][gc,cpu] GC(0) User=0,02s Sys=0,01s Real=0,04s
                """;

        GcCollection young = Fixtures.read(folder, log.getBytes(StandardCharsets.UTF_8))
                .reports(GcCollection.class)
                .get(0);

        assertThat(young.cause()).isEqualTo(GcCollection.Cause.ALLOCATION);
        assertThat(young.pool(GcCollection.Pool.EDEN)).isEqualTo(new GcCollection.MemoryUse(7900 << 10, 0, 8192 << 10));
        assertThat(young.promotedBytes()).isEqualTo(2000 << 10);
        assertThat(young.survivorBytesByAge()).containsExactly(500_000L, 0L, 1000L);
        assertThat(young.cpu()).isEqualTo(new GcCollection.CpuTimes(20_000, 10_000, 40_000));
    }

    @Test
    void pacingAndTheGcLockerAreStalls() throws Exception {
        String log = """
                [0.004s][info][gc] Using Shenandoah
                [1.000s][debug][gc,jni] Allocation failed. Thread stalled by JNI critical section. Thread "worker" 1 locked.
                [1.250s][debug][gc,jni] Performing GC after exiting critical section. Thread "zip" 0 locked.
                [2.000s][info][gc,stats]      12 of    80 ms ( 15.0%): main
                [2.000s][info][gc,stats]      12 of    80 ms ( 15.0%): <total>
                """;

        assertThat(Fixtures.read(folder, log.getBytes(StandardCharsets.UTF_8)).reports(Stall.class))
                .extracting(Stall::kind, Stall::micros, Stall::thread)
                .containsExactly(
                        tuple(Stall.Kind.GC_LOCKER, 250_000L, "worker"), tuple(Stall.Kind.PACING, 12_000L, "main"));
    }

    private static LongSummaryStatistics lengths(Collected read, Stall.Kind kind) {
        return read.reports(Stall.class).stream()
                .filter(stall -> stall.kind() == kind)
                .mapToLong(Stall::micros)
                .summaryStatistics();
    }

    private static Collected field(String name) throws SourceException {
        return Fixtures.read(Fixtures.own("field/" + name + ".log.gz"));
    }
}
