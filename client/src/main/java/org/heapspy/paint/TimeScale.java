package org.heapspy.paint;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.heapspy.timeline.Span;

/** Maps a range of timeline positions to pixel columns, either evenly or by time. */
public final class TimeScale {
    private final Span range;
    private final int count;
    /** Where a position lies, from 0 to 1. */
    private final IntToDoubleFunction shareOf;
    /** The first position in each column, and then the end of the range. Empty if the positions are evenly spaced. */
    private final int[] starts;

    private TimeScale(Span range, int count, IntToDoubleFunction shareOf, boolean isEven) {
        this.range = range;
        this.count = count;
        this.shareOf = shareOf;
        starts = isEven
                ? new int[0]
                : IntStream.rangeClosed(0, count)
                        .map(column -> column == count
                                ? range.to()
                                : range.firstWhere(at -> shareOf.applyAsDouble(at) * count >= column))
                        .toArray();
    }

    public static TimeScale even(Span range, int count) {
        return new TimeScale(
                range, count, position -> (position + 0.5 - range.from()) / Math.max(1, range.size()), true);
    }

    /** {@code time} must never decrease. If it is constant, the positions are spaced evenly. */
    public static TimeScale byTime(Span range, int count, IntToDoubleFunction time) {
        double start = range.size() == 0 ? 0 : time.applyAsDouble(range.from());
        double length = range.size() == 0 ? 0 : time.applyAsDouble(range.to() - 1) - start;
        return length > 0
                ? new TimeScale(
                        range,
                        count,
                        position ->
                                (time.applyAsDouble(Math.max(range.from(), Math.min(range.to() - 1, position))) - start)
                                        / length,
                        false)
                : even(range, count);
    }

    public Span range() {
        return range;
    }

    public int count() {
        return count;
    }

    /** The positions in a column. Empty if the column falls between two safepoints. */
    public Span positionsIn(int column) {
        return starts.length > 0 ? new Span(starts[column], starts[column + 1]) : range.part(column, count);
    }

    /** The columns that some positions take: always at least one. */
    public Span columnsOf(Span positions) {
        int from = starts.length > 0
                ? columnWith(positions.from())
                : (int) ((long) (positions.from() - range.from()) * count / Math.max(1, range.size()));
        int to = starts.length > 0
                ? columnWith(positions.to() - 1) + 1
                : (int) ((long) (positions.to() - range.from()) * count / Math.max(1, range.size()));
        return new Span(from, Math.max(from + 1, to));
    }

    /** The middle of a position, in columns. */
    public double placeOf(int position) {
        return shareOf.applyAsDouble(position) * count;
    }

    public int nearest(double place) {
        int after =
                new Span(range.from(), Math.max(range.from(), range.to() - 1)).firstWhere(at -> placeOf(at) >= place);
        return after > range.from() && place - placeOf(after - 1) < placeOf(after) - place ? after - 1 : after;
    }

    private int columnWith(int position) {
        return new Span(0, Math.max(0, count - 1)).firstWhere(column -> starts[column + 1] > position);
    }
}
