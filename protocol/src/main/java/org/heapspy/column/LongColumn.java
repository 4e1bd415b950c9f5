package org.heapspy.column;

/**
 * Longs in a column of ints: two ints for each, or one if their range is narrow. It starts as zeros, or as the least
 * value of a narrow range. Threads may read concurrently, and may write to different elements concurrently.
 */
public final class LongColumn {
    private static final long LOW_HALF = 0xffffffffL;

    /** The values that a column may hold: from {@code least} to {@code most}, in steps of {@code 1 << shift}. */
    public record Range(long least, long most, int shift) {
        static final Range ALL = new Range(Long.MIN_VALUE, Long.MAX_VALUE, 0);

        public static Range upTo(long most) {
            return new Range(0, most, 0);
        }

        /** Whether four bytes are enough for each value. */
        boolean isNarrow() {
            return (most - least) >>> shift >>> Integer.SIZE == 0;
        }

        long intsFor(long size) {
            return isNarrow() ? size : 2 * size;
        }
    }

    private final IntColumn ints;
    private final Range range;

    // Copied from the range, which saves a load for each access.
    private final boolean isNarrow;
    private final long least;
    private final int shift;

    LongColumn(IntColumn ints, Range range) {
        this.ints = ints;
        this.range = range;
        isNarrow = range.isNarrow();
        least = range.least;
        shift = range.shift;
    }

    public long size() {
        return ints.size() / range.intsFor(1);
    }

    public long get(long index) {
        return isNarrow ? least + ((ints.get(index) & LOW_HALF) << shift) : getWide(2 * index);
    }

    public void set(long index, long value) {
        if (isNarrow) {
            ints.set(index, (int) ((value - least) >>> shift));
        } else {
            setWide(2 * index, value);
        }
    }

    /** This column if it has at least {@code size} elements, or else a larger copy that replaces it. */
    public LongColumn withRoom(long size, ColumnStore store) {
        IntColumn enough = ints.withRoom(range.intsFor(size), store);
        return enough == ints ? this : new LongColumn(enough, range);
    }

    private long getWide(long at) {
        return (ints.get(at) & LOW_HALF) | (long) ints.get(at + 1) << Integer.SIZE;
    }

    private void setWide(long at, long value) {
        ints.set(at, (int) value);
        ints.set(at + 1, (int) (value >>> Integer.SIZE));
    }
}
