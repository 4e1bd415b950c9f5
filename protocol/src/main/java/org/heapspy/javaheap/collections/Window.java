package org.heapspy.javaheap.collections;

/** The positions of a collection that a chain of sub-lists and reversed views shows, and in which direction. */
final class Window {
    private static final long ALL = Long.MAX_VALUE;

    private long skipped;
    private long count = ALL;

    /** Whether the skipped positions are the last ones. The size that they count back from is not known yet. */
    private boolean fromEnd;

    private boolean reversed;

    void reverse() {
        fromEnd = !fromEnd;
        reversed = !reversed;
    }

    /** Takes the positions so far as those of a sub-list, and makes them positions of its list. */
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

    /** Right for a whole window, and after {@link #narrow}. */
    long first() {
        return skipped;
    }

    long count() {
        return count;
    }
}
