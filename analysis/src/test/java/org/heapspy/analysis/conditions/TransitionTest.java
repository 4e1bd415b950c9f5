package org.heapspy.analysis.conditions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.model.SpaceLayout;
import org.heapspy.testing.Heaps;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransitionTest {
    private static final Run RUN = Heaps.run(4);
    private static final SpaceLayout HEAP = RUN.spaces().get(0);
    private static final List<Frame> FRAMES = List.of(
            Heaps.frame(RUN, 0, 0, 0, 0, 0),
            Heaps.frame(RUN, 1, 900, 0, 0, 0),
            Heaps.frame(RUN, 2, 900, 200, 0, 0),
            Heaps.frame(RUN, 3, 900, 200, 0, 0),
            Heaps.frame(RUN, 4, 100, 200, 0, 5));

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "changes(Used) | 1 2 4",
                "not changes(Used) | 3",
                "changes(tile = 1) | 2",
                "changes(Used > 500) | 1 4",
                "changes(Used) and event = \"GC end\" | 1",
                "changes(heap.used) and Used = 5 | 4",
                "changes(event) | 1 2 3 4",
                "summary(Heap, Used) crosses 1000 | 2 4",
                "summary(Heap, Used) crosses summary(Heap, Used, 2) / 8 | 1 4",
                "summary(Heap, Used) = 1100 | 2 3"
            })
    void aTransitionHoldsAtTheLaterOfTwoSafepoints(String text, String safepoints) {
        assertThat(hits(parsed(text))).isEqualTo(safepoints);
    }

    @Test
    void whatIsPointedAtCanBeTyped() {
        Condition tiles = Condition.tilesChange(HEAP, BitSet.valueOf(new long[] {0b1110}));
        Condition apart = Condition.tilesChange(HEAP, BitSet.valueOf(new long[] {0b1001}));
        Condition summary = Condition.summaryCrosses(HEAP, 0, 0, 1000);

        assertThat(List.of(tiles, apart, summary))
                .extracting(Condition::text, TransitionTest::hits, each -> hits(parsed(each.text())))
                .containsExactly(
                        tuple("changes(space = Heap and tile >= 1 and tile <= 3)", "2 4", "2 4"),
                        tuple("changes(space = Heap and (tile = 0 or tile = 3))", "1 4", "1 4"),
                        tuple("summary(Heap, Used) crosses 1000", "2 4", "2 4"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Used crosses 5 | write changes(",
                "changes(changes(Used)) | inside",
                "summary(Heap) > 1 | summary(SPACE, STREAM)",
                "summary(Heap, Usd) > 1 | The nearest is Used",
                "changes(Used | not closed"
            })
    void aMistakeSaysWhatToWrite(String text, String message) {
        assertThatThrownBy(() -> parsed(text)).hasMessageContaining(message);
    }

    private static Condition parsed(String text) {
        return new Condition(text, new Vocabulary(RUN, List.of()));
    }

    private static String hits(Condition condition) {
        var checker = new ConditionChecker(condition, transition -> ConditionChecker.UNKNOWN);
        return FRAMES.stream()
                .filter(frame -> checker.holds(frame.safepoint().index(), frame, null))
                .map(frame -> Long.toString(frame.safepoint().index()))
                .collect(Collectors.joining(" "));
    }
}
