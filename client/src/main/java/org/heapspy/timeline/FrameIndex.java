package org.heapspy.timeline;

import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A few figures for each safepoint from {@code first} up to {@code end}. It never changes, and any thread may read it. */
public record FrameIndex(int first, int end, boolean inBytes, PackedRows rows) {

    enum Column {
        INDEX,
        EVENT,
        TIME,
        USED,
        CAPACITY,
        PAUSE,
        ALLOCATED,
        LIMIT,
        SCRIPT_LINE,
        NAME
    }

    public long index(int position) {
        return rows.number(position, Column.INDEX);
    }

    public int event(int position) {
        return (int) rows.number(position, Column.EVENT);
    }

    public long timeMicros(int position) {
        return rows.number(position, Column.TIME);
    }

    public long used(int position) {
        return rows.number(position, Column.USED);
    }

    public long capacity(int position) {
        return rows.number(position, Column.CAPACITY);
    }

    /** Of the pause that ends here, if the frame itself gives it. {@link RunIndex} has all pauses. */
    public long pauseMicros(int position) {
        return rows.number(position, Column.PAUSE);
    }

    /** Only a simulation tells it. */
    public long allocated(int position) {
        return rows.number(position, Column.ALLOCATED);
    }

    /** The size beyond which the heap may not grow, where it is known. */
    public long limit(int position) {
        return rows.number(position, Column.LIMIT);
    }

    /** As {@link Run#nameOf} gives it. */
    public String name(int position) {
        return rows.text(position, Column.NAME);
    }

    /** Of the scenario that a simulation runs, or 0. */
    public long scriptLine(int position) {
        return rows.number(position, Column.SCRIPT_LINE);
    }

    /** The position of the safepoint with this index, or else of the next, or else the last. There must be one. */
    public int positionOf(long safepoint) {
        // Indexes are nearly always consecutive.
        long guess = first + safepoint - index(first);
        if (guess >= first && guess < end && index((int) guess) == safepoint) {
            return (int) guess;
        }
        return new Span(first, end - 1).firstWhere(at -> index(at) >= safepoint);
    }

    /** The first position at or after a time, or else the last. There must be one. */
    public int positionAt(long micros) {
        return new Span(first, end - 1).firstWhere(at -> timeMicros(at) >= micros);
    }

    public int size() {
        return end - first;
    }

    public boolean has(int position) {
        return position >= first && position < end;
    }

    public IntStream positions() {
        return IntStream.range(first, end);
    }

    /** Only those in a range, if one is given. */
    public FrameIndex limitedTo(@Nullable Span range) {
        if (range == null) {
            return this;
        }
        int from = Math.min(end, Math.max(first, range.from()));
        return new FrameIndex(from, Math.max(from, Math.min(end, range.to())), inBytes, rows);
    }

    /** The nearest safepoint of an event kind after a position ({@code direction} 1) or before it (-1). */
    public OptionalInt nextOf(int event, int position, int direction) {
        return IntStream.iterate(position + direction, this::has, at -> at + direction)
                .filter(at -> event(at) == event)
                .findFirst();
    }
}
