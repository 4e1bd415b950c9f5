package org.heapspy.javaheap.collections;

/** The positions of a collection that a chain of sub-lists and reversed views shows, and in which direction. */
final class Window {
    private static final long ALL = Long.MAX_VALUE;

    private long skipped;
    private long count = ALL;

    /** Whether {@code skipped} counts from the end of the collection, whose size is not known yet. */
    private boolean fromEnd;

    private boolean reversed;

    void reverse() {
        fromEnd = !fromEnd;
        reversed = !reversed;
    }

    /** Converts the window from positions in a sub-list to positions in its parent list. */
    void narrow(long offset, long size) {
        count = Math.max(0, Math.min(count, size - skipped));
        skipped = Math.max(0, offset + (fromEnd ? size - skipped - count : skipped));
        fromEnd = false;
    }

    boolean isWhole() {
        return count == ALL;
    }

    boolean isReversed() {
        return reversed;
    }

    /** Valid only for a whole window, or after {@link #narrow}. */
    long first() {
        return skipped;
    }

    long count() {
        return count;
    }
}
