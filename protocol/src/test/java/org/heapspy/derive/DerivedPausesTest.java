package org.heapspy.derive;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.heapspy.model.GcCollection;
import org.heapspy.model.HeapUse;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.heapspy.model.Safepoint;
import org.junit.jupiter.api.Test;

class DerivedPausesTest {
    private static final Run RUN =
            new Run("test", "", "", List.of("GC start", "GC end", "Mark start", "Mark end"), List.of(), Map.of());
    private static final HeapUse NO_USE = new HeapUse(Readings.UNKNOWN, Readings.UNKNOWN, false);

    private final List<GcCollection> found = new ArrayList<>();
    private final CollectionDeriver deriver = new CollectionDeriver(RUN, report -> found.add((GcCollection) report));

    @Test
    void aStartIsNotJoinedToTheEndOfALaterCollection() {
        // Each is an event and then the counts of starts and ends, which include those that a filter held back.
        assertThat(pauses(new long[][] {{0, 1, 0}, {1, 1, 1}, {0, 2, 1}, {1, 3, 3}, {0, 4, 3}, {1, 4, 4}}))
                .containsExactly(1000L, 1000L);
    }

    @Test
    void aPhaseInsideACollectionIsPartOfItsPause() {
        assertThat(pauses(new long[][] {{0, 1, 0}, {2, 1, 0}, {3, 1, 0}, {1, 1, 1}}))
                .containsExactly(3000L);
    }

    @Test
    void overlappingCollectionsPairByTheirIds() {
        for (long[] at : new long[][] {{1, 1, 38}, {2, 1, 46}, {2, 2, 66}, {1, 2, 72}}) {
            deriver.add(
                    new Safepoint(0, 0, 0, 0, 0),
                    new long[0],
                    Readings.of(at[0], Readings.Phase.values()[(int) at[1]], "", "")
                            .withUse(at[2], 80),
                    () -> NO_USE);
        }
        assertThat(found).extracting(collection -> collection.heap().before()).containsExactly(46L, 38L);
    }

    private List<Long> pauses(long[][] safepoints) {
        for (long[] at : safepoints) {
            deriver.add(
                    new Safepoint(0, (int) at[0], 0, 1000, 0), new long[] {at[1], at[2]}, Readings.NONE, () -> NO_USE);
        }
        return found.stream().map(GcCollection::pauseMicros).toList();
    }

    @Test
    void aPhaseWithANameOfItsOwnIsPartOfThePauseToo() {
        deriver.add(new Safepoint(0, 0, 0, 1000, 0), new long[0], Readings.NONE, () -> NO_USE);
        deriver.add(new Safepoint(1, 2, 0, 1000, 0), new long[0], Readings.NONE.withName("Marked"), () -> NO_USE);

        assertThat(pauses(new long[][] {{1, 1, 1}})).containsExactly(2000L);
    }
}
