package org.heapspy.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.heapspy.model.EventFilter;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.GcCollection.Pool;
import org.heapspy.model.GcCollection.Scope;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.source.Control;
import org.heapspy.source.SourceException;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SimCollectionsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "mark-sweep",
                "mark-compact",
                "semispace",
                "refcount,cycles=on,workload=cycles",
                "generational,workload=midlife,tenure=1",
                "incremental",
                "immix"
            })
    void collectionsAgreeWithTheFramesAndTheScore(String collector) throws SourceException {
        Collected run = run(collector + ",heap=32k", 150);
        List<GcCollection> ended = ended(run);
        assertThat(ended).hasSizeGreaterThan(1);
        assertThat(ended).hasSize((int) run.frames.stream()
                .filter(frame -> frame.readings().phase() == Readings.Phase.AFTER)
                .count());
        for (int id = 0; id < ended.size(); id++) {
            GcCollection collection = ended.get(id);
            Frame first = run.frames.get((int) collection.firstSafepoint());
            Frame last = run.frames.get((int) collection.lastSafepoint());
            assertThat(collection.gcId()).isEqualTo(id);
            assertThat(last.narration().score().collections()).isEqualTo(id + 1);
            assertThat(run.run.nameOf(first)).isEqualTo("GC start");
            assertThat(collection.startMicros()).isEqualTo(first.safepoint().timeMicros());
            assertThat(collection.endMicros()).isEqualTo(last.safepoint().timeMicros());
            assertThat(collection.heap().before()).isEqualTo(used(first));
            assertThat(collection.heap().after()).isEqualTo(used(last));
            assertThat(collection.heap().capacity()).isEqualTo(32 * 1024);
            // Time passes only by allocation and by the collector's work.
            long allocated = last.narration().score().allocatedBytes()
                    - first.narration().score().allocatedBytes();
            assertThat(collection.pauseMicros())
                    .isEqualTo(collection.endMicros() - collection.startMicros() - allocated);
            for (GcCollection.Pause pause : collection.pauses()) {
                assertThat(pause.micros())
                        .isEqualTo(run.frames
                                .get((int) pause.safepoint())
                                .narration()
                                .score()
                                .latestPause());
            }
        }
        assertThat(run.warnings).isEmpty();
    }

    @Test
    void eachIncrementIsAPauseOfOneMajorCollection() throws SourceException {
        Collected run = run("incremental,heap=32k", 150);
        GcCollection cycle = ended(run).get(0);
        long increments = run.frames.subList(0, (int) cycle.lastSafepoint()).stream()
                .filter(frame -> run.run.nameOf(frame).equals("Increment"))
                .count();
        assertThat(cycle.scope()).isEqualTo(Scope.MAJOR);
        assertThat(increments).isGreaterThan(1);
        assertThat(cycle.pauses()).hasSize((int) increments + 1);
    }

    @Test
    void aMinorCollectionPromotesWhatTheMatureSpaceGains() throws SourceException {
        List<GcCollection> collections = ended(run("generational,workload=midlife,tenure=1,heap=32k", 150));
        assertThat(collections).extracting(GcCollection::scope).contains(Scope.YOUNG, Scope.FULL);
        assertThat(collections)
                .filteredOn(collection -> collection.scope() == Scope.YOUNG)
                .anyMatch(collection -> collection.promotedBytes() > 0)
                .allSatisfy(collection -> {
                    assertThat(collection.promotedBytes())
                            .isEqualTo(collection.pool(Pool.OLD).after()
                                    - collection.pool(Pool.OLD).before());
                    assertThat(collection.pool(Pool.EDEN).after()).isZero();
                    assertThat(collection.heap().before())
                            .isEqualTo(collection.pool(Pool.YOUNG).before()
                                    + collection.pool(Pool.OLD).before()
                                    + collection.pool(Pool.LARGE_OBJECTS).before());
                });
    }

    @ParameterizedTest
    @CsvSource({"incremental, CONCURRENT", "generational, PROMOTION"})
    void aLeakEndsInFailures(String collector, GcCollection.Failure failure) throws SourceException {
        Collected run = leaking(collector + ",heap=16k");
        assertThat(run.reports(GcCollection.class))
                .hasSize((int) run.last().narration().score().collections())
                .flatMap(GcCollection::failures)
                .containsOnly(failure);
    }

    @Test
    void filtersLeaveOutFramesAndNoCollections() throws SourceException {
        SimSettings settings = SimSettings.parse("sim:mark-compact,workload=leak,heap=16k,step=collection");
        Collected whole = Collected.from(new SimSource(settings, false));
        var source = new SimSource(settings, true);
        Collected filtered = Collected.watching(source);
        filtered.awaitPausedAt(0);
        Control control = source.control().orElseThrow();
        control.setFilters(filtered.run.events().stream()
                .map(event -> new EventFilter(!event.startsWith("GC "), 0, false, 1))
                .toList());
        control.resume();
        filtered.awaitEnd();
        assertThat(filtered.frames).hasSizeLessThan(whole.frames.size() / 2);
        assertThat(filtered.reports(GcCollection.class))
                .extracting(GcCollection::heap)
                .isNotEmpty()
                .isEqualTo(whole.reports(GcCollection.class).stream()
                        .map(GcCollection::heap)
                        .toList());
    }

    @Test
    void theRunHasTraitsInPlaceOfDisplayFacts() throws SourceException {
        Run run = run("semispace,heap=16k", 1).run;
        assertThat(run.traits())
                .isEqualTo(RunTraits.of(RunTraits.Origin.SIMULATOR)
                        .with(RunTraits.Feature.LISTS_OBJECTS, true)
                        .openingWith(new RunTraits.OpeningView("State", "Used")));
        assertThat(run.facts()).doesNotContainKey("Opening view");
    }

    @Test
    void regionalMarkingLeadsToMixedCollectionsAndLargeBuffersAreHumongous() throws SourceException {
        Collected run = run("regional,heap=256k,tenure=1", 400);

        assertThat(run.reports(GcCollection.class))
                .extracting(GcCollection::scope)
                .containsSubsequence(Scope.YOUNG, Scope.MAJOR, Scope.MIXED)
                .doesNotContain(Scope.FULL);
        assertThat(run.reports(GcCollection.class))
                .anyMatch(collection -> collection.pool(Pool.LARGE_OBJECTS).after() > 0);
        assertThat(run.run.traits().openingView().stream()).isEqualTo("Type");
    }

    @Test
    void aLeakMakesRegionalEvacuationFailAndThenAFullCollection() throws SourceException {
        Collected run = leaking("regional,heap=64k");

        assertThat(run.reports(GcCollection.class))
                .anyMatch(collection -> collection.failures().contains(GcCollection.Failure.EVACUATION))
                .anyMatch(collection -> collection.scope() == Scope.FULL);
        assertThat(run.run.nameOf(run.last())).isEqualTo("Out of memory");
    }

    /** Runs until the heap is full. */
    private static Collected leaking(String settings) throws SourceException {
        return run(settings + ",workload=leak", Integer.MAX_VALUE);
    }

    private static Collected run(String settings, int frames) throws SourceException {
        return Collected.first(frames, new SimSource(SimSettings.parse("sim:" + settings + ",step=collection"), false));
    }

    /** Closing the source may cut the last one short. */
    private static List<GcCollection> ended(Collected run) {
        return run.reports(GcCollection.class).stream()
                .filter(collection -> run.frames
                                .get((int) collection.lastSafepoint())
                                .readings()
                                .phase()
                        == Readings.Phase.AFTER)
                .toList();
    }

    private static long used(Frame frame) {
        return frame.spaces().stream()
                .mapToLong(space -> space.streams().get(0).summary()[0])
                .sum();
    }
}
