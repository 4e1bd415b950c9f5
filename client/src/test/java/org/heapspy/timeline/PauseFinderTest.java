package org.heapspy.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.heapspy.model.Readings;
import org.heapspy.model.Safepoint;
import org.heapspy.recording.FrameSummary;
import org.heapspy.testing.Heaps;
import org.junit.jupiter.api.Test;

class PauseFinderTest {
    private static final List<String> EVENTS = List.of("GC start", "GC end", "Mark start", "Mark end");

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
        var indexBuilder = new FrameIndexBuilder(Heaps.run(1));
        long[][] moments = {{1, 1, 38}, {2, 1, 46}, {2, 2, 66}, {1, 2, 72}};
        for (long[] moment : moments) {
            indexBuilder.add(FrameSummary.of(Heaps.frame(Heaps.run(1), 0, 0)
                    .with(Readings.of(moment[0], Readings.Phase.values()[(int) moment[1]], "", "")
                            .withUse(moment[2], 80))));
        }
        assertThat(List.of(
                        indexBuilder.marks().usedBefore(2), indexBuilder.marks().usedBefore(3)))
                .containsExactly(46L, 38L);
    }

    private static List<Long> pauses(long[][] safepoints) {
        var finder = new PauseFinder(EVENTS);
        return Stream.of(safepoints)
                .map(at -> finder.next(
                        new Safepoint(0, (int) at[0], 0, 1000, 0), new long[] {at[1], at[2]}, Readings.NONE, 0))
                .filter(pause -> pause != PauseFinder.NONE)
                .toList();
    }
}
