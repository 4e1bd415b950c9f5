package org.heapspy.openj9;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.heapspy.file.Fixtures.own;
import static org.heapspy.file.Fixtures.pauses;
import static org.heapspy.file.Fixtures.read;
import static org.heapspy.file.Fixtures.shared;
import static org.heapspy.file.Fixtures.text;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.model.Accuracy;
import org.heapspy.model.GcCollection;
import org.heapspy.model.GcCollection.Cause;
import org.heapspy.model.GcCollection.Failure;
import org.heapspy.model.GcCollection.MemoryUse;
import org.heapspy.model.GcCollection.Pool;
import org.heapspy.model.GcCollection.Scope;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Space;
import org.heapspy.model.Stall;
import org.heapspy.model.Vm;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OpenJ9CollectionsTest {
    private static final Path GENCON = own("openj9/gencon.verbosegc.xml.gz");

    @TempDir
    Path folder;

    @Test
    void aLogHasItsCyclesWithTheirFigures() throws Exception {
        Collected log = read(GENCON);
        List<GcCollection> collections = log.reports(GcCollection.class);
        assertEachPauseCountsOnce(log);
        assertThat(collections).allMatch(collection -> collection.failures().isEmpty());
        assertThat(collections)
                .filteredOn(collection -> collection.scope() == Scope.FULL)
                .allMatch(collection -> collection.cause() == Cause.EXPLICIT);
        assertThat(collections.stream()
                        .mapToLong(collection -> Math.max(0, collection.promotedBytes()))
                        .sum())
                .isEqualTo(20_867_544);
        assertThat(collections.stream()
                        .mapToLong(collection -> collection.cpu().userMicros())
                        .sum())
                .isEqualTo(134_414);
        GcCollection first = collections.get(0);
        assertThat(first.gcId()).isEqualTo(4);
        assertThat(first.cause()).isEqualTo(Cause.ALLOCATION);
        assertThat(first.pauseMicros()).isEqualTo(8085);
        assertThat(first.heap()).isEqualTo(new MemoryUse(16777216 - 12555152, 16777216 - 14117064, 16777216));
        assertThat(first.pool(Pool.YOUNG)).isEqualTo(new MemoryUse(4194304 - 46528, 4194304 - 1608440, 4194304));
        assertThat(first.pool(Pool.OLD).after()).isEqualTo(11953152 - 11878864);
        assertThat(first.cpu()).isEqualTo(new GcCollection.CpuTimes(2290, 0, 7740));
    }

    @ParameterizedTest
    @CsvSource({"gencon, 52, 17221", "balanced, 15, 2319"})
    void theTimeToStopTheThreadsIsAStall(String name, int stalls, long micros) throws Exception {
        List<Stall> found = read(own("openj9/" + name + ".verbosegc.xml.gz")).reports(Stall.class);
        assertThat(found).hasSize(stalls).allMatch(stall -> stall.kind() == Stall.Kind.SAFEPOINT);
        assertThat(found.stream().mapToLong(Stall::micros).sum()).isEqualTo(micros);
    }

    @ParameterizedTest
    @CsvSource({"gencon, 43 0 2 5", "balanced, 10 0 0 5"})
    void theLogAndTheTraceOfOneRunAgree(String name, String scopes) throws Exception {
        Collected log = read(own("openj9/" + name + ".verbosegc.xml.gz"));
        Collected trace = read(own("openj9/" + name + ".trc.gz"));
        assertThat(scopes(log)).isEqualTo(scopes);
        assertThat(trace.reports(GcCollection.class))
                .extracting(
                        GcCollection::scope,
                        GcCollection::cause,
                        GcCollection::failures,
                        collection -> collection.heap().after())
                .isEqualTo(log.reports(GcCollection.class).stream()
                        .map(collection -> tuple(
                                collection.scope(),
                                collection.cause(),
                                collection.failures(),
                                collection.heap().after()))
                        .toList());
        assertThat(trace.reports(Stall.class))
                .isNotEmpty()
                .extracting(Stall::micros)
                .isSubsetOf(log.reports(Stall.class).stream().map(Stall::micros).toList());
    }

    /** The counts are those of OpenJ9's own formatter. */
    @ParameterizedTest
    @CsvSource({
        "gencon, 43, 7",
        "gencon-j9-2.8, 51, 12",
        "balanced, 10, 5",
        "optavgpause-32bit, 0, 33",
        "methods-1k-buffers, 5, 5",
        "size-limited, 27, 8",
        "snap-clock-wrap, 9, 5"
    })
    void aTraceHasACollectionForEachEnd(String name, int young, int global) throws Exception {
        Collected trace = read(own("openj9/" + name + ".trc.gz"));
        assertThat(count(trace, Scope.YOUNG) + count(trace, Scope.MIXED)).isEqualTo(young);
        assertThat(count(trace, Scope.MAJOR) + count(trace, Scope.FULL)).isEqualTo(global);
        assertEachPauseCountsOnce(trace);
        assertThat(trace.reports(GcCollection.class))
                .allMatch(collection ->
                        collection.endEpochMillis() > trace.run.traits().startEpochMillis());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "openj9/Snap.20191106.200057.228.0005.trc",
                "openj9/Snap.20200804.025944.3576.0006.trc",
                "openj9/default-options.trc",
                "gc-logs/SampleIBMJ9_R28_af_scavenge_full_header.txt",
                "gc-logs/SampleIBMJ9_R28_sys_global.txt"
            })
    void eachPauseOfOtherPeoplesFilesCountsOnce(String name) throws Exception {
        assertEachPauseCountsOnce(read(shared("public/" + name)));
    }

    @Test
    void metronomesIncrementsArePausesOfItsCycles() throws Exception {
        Collected trace = read(own("openj9/metronome.trc.gz"));
        assertEachPauseCountsOnce(trace);
        assertThat(trace.reports(GcCollection.class))
                .anyMatch(
                        cycle -> cycle.scope() == Scope.MAJOR && cycle.pauses().size() > 1);
    }

    @Test
    void aCycleHaltedEarlyAndAFailedTenureAreFailures() throws Exception {
        String log = text(GENCON)
                .replace("state=\"Complete\"", "state=\"Trace only\"")
                .replaceFirst("copy-failed type=\"nursery", "copy-failed type=\"tenure");
        assertThat(read(folder, log.getBytes(UTF_8)).reports(GcCollection.class))
                .filteredOn(collection -> !collection.failures().isEmpty())
                .extracting(GcCollection::scope, collection -> List.copyOf(collection.failures()))
                .containsExactlyInAnyOrder(
                        tuple(Scope.YOUNG, List.of(Failure.PROMOTION)),
                        tuple(Scope.MAJOR, List.of(Failure.CONCURRENT)));
    }

    @Test
    void theOldSchemaHasOneCollectionForAConWithinAnAf() throws Exception {
        assertThat(read(own("field/j9-con-inside-af.xml")).reports(GcCollection.class))
                .extracting(
                        GcCollection::gcId,
                        GcCollection::scope,
                        GcCollection::cause,
                        GcCollection::pauseMicros,
                        GcCollection::heap)
                .containsExactly(
                        tuple(1L, Scope.FULL, Cause.ALLOCATION, 40_000L, new MemoryUse(63 << 20, 16 << 20, 64 << 20)));
    }

    @Test
    void aLogIsAProportionalFillByItsTraits() throws Exception {
        Collected log = read(GENCON);
        assertThat(log.run.traits())
                .isEqualTo(RunTraits.of(RunTraits.Origin.OPENJ9)
                        .proportional("")
                        .on(new Vm(Vm.Collector.UNKNOWN, 0, 0, 25_273_536_512L, Map.of())));
        assertThat(log.run.facts()).doesNotContainKey("Proportional fill");
        assertThat(log.last().spaces()).extracting(Space::accuracy).containsOnly(Accuracy.PROPORTIONAL);
    }

    private static void assertEachPauseCountsOnce(Collected run) {
        assertThat(run.reports(GcCollection.class).stream()
                        .flatMap(collection -> collection.pauses().stream())
                        .map(GcCollection.Pause::micros))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(pauses(run));
    }

    private static String scopes(Collected run) {
        return Stream.of(Scope.values()).map(scope -> "" + count(run, scope)).collect(Collectors.joining(" "));
    }

    private static long count(Collected run, Scope scope) {
        return run.reports(GcCollection.class).stream()
                .filter(collection -> collection.scope() == scope)
                .count();
    }
}
