package org.heapspy.column;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Threads may read concurrently, and may write to different elements concurrently. It starts as zeros, except that a
 * narrow column (four bytes per value) starts as the least value of its range.
 */
public final class LongColumn extends Column {
    private static final int SHIFT = Segments.SHIFT - 3;
    private static final int MASK = (1 << SHIFT) - 1;

    /** The values that a column may hold: from {@code least} to {@code most}, in steps of {@code 1 << shift}. */
    public record Range(long least, long most, int shift) {
        public static Range upTo(long most) {
            return new Range(0, most, 0);
        }

        /** Whether four bytes are enough for each value. */
        boolean isNarrow() {
            return (most - least) >>> shift >>> Integer.SIZE == 0;
        }
    }

    private final long @Nullable [] array;
    private final LongBuffer[] parts;

    /** For a narrow column, holds each value as {@code (value - least) >>> shift}. Otherwise null. */
    private final @Nullable IntColumn narrow;

    private final long least;
    private final int shift;

    LongColumn(long[] array) {
        this(array, null, null, Range.upTo(0), (long) array.length * Long.BYTES);
    }

    public LongColumn(Segments segments) {
        this(null, segments, null, Range.upTo(0), segments.bytes());
    }

    /** A narrow column, which cannot grow. */
    LongColumn(IntColumn steps, Range range) {
        this(null, null, steps, range, steps.size() * Long.BYTES);
    }

    private LongColumn(
            long @Nullable [] array, @Nullable Segments segments, @Nullable IntColumn narrow, Range range, long bytes) {
        super(segments, bytes);
        this.array = array;
        this.narrow = narrow;
        least = range.least;
        shift = range.shift;
        parts = segments == null
                ? new LongBuffer[0]
                : segments.buffers().stream().map(ByteBuffer::asLongBuffer).toArray(LongBuffer[]::new);
    }

    public long size() {
        return bytes() / Long.BYTES;
    }

    public long get(long index) {
        IntColumn steps = narrow;
        return steps != null ? least + ((steps.get(index) & 0xffffffffL) << shift) : getWide(index);
    }

    public void set(long index, long value) {
        IntColumn steps = narrow;
        if (steps != null) {
            steps.set(index, (int) ((value - least) >>> shift));
        } else {
            setWide(index, value);
        }
    }

    /** This column if it has at least {@code size} elements, or else a larger copy that replaces it. */
    public LongColumn withRoom(long size, ColumnStore store) {
        return size <= size() ? this : grown(bytesAfterGrowing(size * Long.BYTES), store);
    }

    @Override
    void copyFromArray(int startByte, ByteBuffer block) {
        block.asLongBuffer().put(requireNonNull(array), startByte / Long.BYTES, block.remaining() / Long.BYTES);
    }

    private LongColumn grown(long newBytes, ColumnStore store) {
        if (array == null) {
            return new LongColumn(requireNonNull(segments).grown(newBytes, store));
        } else if (store.fitsArray(newBytes)) {
            return new LongColumn(Arrays.copyOf(array, (int) (newBytes / Long.BYTES)));
        }
        var larger = new LongColumn(store.scratch(newBytes));
        larger.parts[0].put(0, array);
        return larger;
    }

    private long getWide(long index) {
        long[] own = array;
        return own != null ? own[(int) index] : getMapped(index);
    }

    private void setWide(long index, long value) {
        long[] own = array;
        if (own != null) {
            own[(int) index] = value;
        } else {
            setMapped(index, value);
        }
    }

    private long getMapped(long index) {
        return parts[(int) (index >> SHIFT)].get((int) index & MASK);
    }

    private void setMapped(long index, long value) {
        parts[(int) (index >> SHIFT)].put((int) index & MASK, value);
    }
}
