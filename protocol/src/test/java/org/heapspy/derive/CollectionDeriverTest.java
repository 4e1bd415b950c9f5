package org.heapspy.derive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.heapspy.model.Safepoint;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.Test;

class CollectionDeriverTest {
    private static final List<String> EVENTS =
            List.of("GC start", "GC end", "Mark start", "Mark end", "Minor GC start", "Minor GC end");

    @Test
    void aStartIsNotJoinedToTheEndOfALaterCollection() {
        // Each is an event and then the counts of starts and ends, which include those that a filter held back.
        assertThat(derived(EVENTS, new long[][] {{0, 1, 0}, {1, 1, 1}, {0, 2, 1}, {1, 3, 3}, {0, 4, 3}, {1, 4, 4}}))
                .extracting(GcCollection::pauseMicros, GcCollection::firstSafepoint, GcCollection::lastSafepoint)
                .containsExactly(tuple(900L, 0L, 1L), tuple(900L, 4L, 5L));
    }

    @Test
    void aPhaseInsideACollectionIsPartOfItsPause() {
        assertThat(derived(EVENTS, new long[][] {{0, 1, 0}, {2, 1, 0}, {3, 1, 0}, {1, 1, 1}}))
                .extracting(GcCollection::pauseMicros)
                .containsExactly(2700L);
    }

    @Test
    void theEventsNameGivesTheScope() {
        assertThat(derived(EVENTS, new long[][] {{4, 0, 0}, {5, 0, 0}, {0, 1, 0}, {1, 1, 1}}))
                .extracting(GcCollection::scope)
                .containsExactly(GcCollection.Scope.YOUNG, GcCollection.Scope.FULL);
    }

    @Test
    void aCollectionWithNoStartHasNoKnownPause() {
        assertThat(derived(List.of("Allocation", "GC"), new long[][] {{0, 1, 0}, {1, 1, 1}}))
                .extracting(GcCollection::pauseMicros, GcCollection::lastSafepoint)
                .containsExactly(tuple(Readings.UNKNOWN, 1L));
    }

    @Test
    void aPhaseWithANameOfItsOwnIsPartOfThePauseToo() {
        assertThat(derived(
                        EVENTS,
                        Stream.of(
                                frame(0, Readings.NONE),
                                frame(2, Readings.NONE.withName("Marked")),
                                frame(1, Readings.NONE))))
                .extracting(GcCollection::pauseMicros)
                .containsExactly(2000L);
    }

    @Test
    void overlappingCollectionsPairByTheirIds() {
        Stream<Frame> frames = Stream.of(new int[][] {{1, 1, 38}, {2, 1, 46}, {2, 2, 66}, {1, 2, 72}})
                .map(at -> frame(
                        0,
                        Readings.of(at[0], Readings.Phase.values()[at[1]], "", "")
                                .withUse(at[2], 80)));

        assertThat(derived(EVENTS, frames))
                .extracting(collection -> collection.heap().before())
                .containsExactly(46L, 38L);
    }

    private static Frame frame(int event, Readings readings) {
        return new Frame(new Safepoint(0, event, 0, 1000, 0), new long[0], List.of(), readings);
    }

    private static List<GcCollection> derived(List<String> events, long[][] safepoints) {
        return derived(
                events,
                IntStream.range(0, safepoints.length)
                        .mapToObj(at -> new Frame(
                                new Safepoint(at, (int) safepoints[at][0], 1000L * at, 1000, 100),
                                Arrays.copyOfRange(safepoints[at], 1, 3),
                                List.of())));
    }

    private static List<GcCollection> derived(List<String> events, Stream<Frame> frames) {
        var collected = new Collected();
        try (var sink = new DerivingSink(collected)) {
            sink.begin(new Run("gcspy", "", "", events, List.of(), Map.of()));
            frames.forEach(sink::frame);
        }
        return collected.reports(GcCollection.class);
    }
}
