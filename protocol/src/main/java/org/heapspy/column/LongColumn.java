package org.heapspy.column;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Starts as zeros. Any threads may read it, and write to different elements. */
public final class LongColumn extends Column {
    private static final int SHIFT = Segments.SHIFT - 3;
    private static final int MASK = (1 << SHIFT) - 1;

    private final long @Nullable [] array;
    private final LongBuffer[] parts;

    LongColumn(long[] array) {
        super(null, (long) array.length * Long.BYTES);
        this.array = array;
        parts = new LongBuffer[0];
    }

    public LongColumn(Segments segments) {
        super(segments, segments.bytes());
        array = null;
        parts = segments.buffers().stream().map(ByteBuffer::asLongBuffer).toArray(LongBuffer[]::new);
    }

    public long size() {
        return bytes() / Long.BYTES;
    }

    public long get(long index) {
        long[] own = array;
        return own != null ? own[(int) index] : getMapped(index);
    }

    public void set(long index, long value) {
        long[] own = array;
        if (own != null) {
            own[(int) index] = value;
        } else {
            setMapped(index, value);
        }
    }

    /** This column if it has so many elements, or else a larger one that replaces it. */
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

    private long getMapped(long index) {
        return parts[(int) (index >> SHIFT)].get((int) index & MASK);
    }

    private void setMapped(long index, long value) {
        parts[(int) (index >> SHIFT)].put((int) index & MASK, value);
    }
}
