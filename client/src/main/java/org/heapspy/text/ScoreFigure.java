package org.heapspy.text;

import java.util.List;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.Score;

/** One figure of a simulation's score. A cost is better when it is lower. */
public record ScoreFigure(String name, ToLongFunction<Score> of, LongFunction<String> text, boolean isCost) {
    public static final List<ScoreFigure> ALL = List.of(
            new ScoreFigure("Allocated", Score::allocatedBytes, Bytes::text, false),
            new ScoreFigure("Collections", Score::collections, Counts::text, true),
            new ScoreFigure("Traced", Score::tracedBytes, Bytes::text, true),
            new ScoreFigure("Moved", Score::movedBytes, Bytes::text, true),
            new ScoreFigure("Longest pause", Score::longestPause, units -> Counts.text(units, "unit"), true),
            new ScoreFigure("Peak footprint", Score::peakBytes, Bytes::text, true));

    public String textOf(Score score) {
        return text.apply(of.applyAsLong(score));
    }
}
