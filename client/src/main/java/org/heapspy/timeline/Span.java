package org.heapspy.timeline;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Positions or tiles from {@code from} up to, but not including, {@code to}. */
public record Span(int from, int to) {
    /** Both ends included, in either order. */
    public static Span between(int one, int other) {
        return new Span(Math.min(one, other), Math.max(one, other) + 1);
    }

    public int size() {
        return to - from;
    }

    public boolean has(int at) {
        return at >= from && at < to;
    }

    public IntStream stream() {
        return IntStream.range(from, to);
    }

    /**
     * Binary search for the first item that passes a test, which must stay true once true. If none does, {@code to}.
     */
    public int firstWhere(IntPredicate test) {
        int low = from;
        for (int high = to; low < high; ) {
            int middle = low + (high - low) / 2;
            if (test.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** One of so many equal parts, which always has at least one item. */
    public Span part(int part, int parts) {
        int start = from + (int) ((long) size() * part / parts);
        return new Span(start, Math.max(start + 1, from + (int) (size() * (part + 1L) / parts)));
    }

    /** The item that lies this share of the way along. */
    public int at(double share) {
        return from + (int) Math.max(0, Math.min(size() - 1L, (long) (share * size())));
    }

    /** Scaled around a share of the way along, and kept inside {@code whole}. */
    public Span zoomed(double factor, double around, Span whole) {
        int size = (int) Math.min(
                whole.size(), Math.max(4, factor > 1 ? Math.ceil(size() * factor) : Math.floor(size() * factor)));
        return new Span(0, size).movedTo((int) Math.round(from + around * (size() - size)), whole);
    }

    public Span movedTo(int start, Span whole) {
        int size = Math.min(size(), whole.size());
        int clamped = Math.max(whole.from, Math.min(whole.to - size, start));
        return new Span(clamped, clamped + size);
    }
}
