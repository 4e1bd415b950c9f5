package org.heapspy.column;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Starts as zeros. Threads may read concurrently, and may write to different elements concurrently. */
public final class IntColumn extends Column {
    private static final int SHIFT = Segments.SHIFT - 2;
    private static final int MASK = (1 << SHIFT) - 1;

    private final int @Nullable [] array;
    private final IntBuffer[] parts;

    IntColumn(int[] array) {
        super(null, (long) array.length * Integer.BYTES);
        this.array = array;
        parts = new IntBuffer[0];
    }

    public IntColumn(Segments segments) {
        super(segments, segments.bytes());
        array = null;
        parts = segments.buffers().stream().map(ByteBuffer::asIntBuffer).toArray(IntBuffer[]::new);
    }

    public long size() {
        return bytes() / Integer.BYTES;
    }

    public int get(long index) {
        int[] own = array;
        return own != null ? own[(int) index] : getMapped(index);
    }

    public void set(long index, int value) {
        int[] own = array;
        if (own != null) {
            own[(int) index] = value;
        } else {
            setMapped(index, value);
        }
    }

    /** This column if it has at least {@code size} elements, or else a larger copy that replaces it. */
    public IntColumn withRoom(long size, ColumnStore store) {
        return size <= size() ? this : grown(bytesAfterGrowing(size * Integer.BYTES), store);
    }

    @Override
    void copyFromArray(int startByte, ByteBuffer block) {
        block.asIntBuffer().put(requireNonNull(array), startByte / Integer.BYTES, block.remaining() / Integer.BYTES);
    }

    private IntColumn grown(long newBytes, ColumnStore store) {
        if (array == null) {
            return new IntColumn(requireNonNull(segments).grown(newBytes, store));
        } else if (store.fitsArray(newBytes)) {
            return new IntColumn(Arrays.copyOf(array, (int) (newBytes / Integer.BYTES)));
        }
        var larger = new IntColumn(store.scratch(newBytes));
        larger.parts[0].put(0, array);
        return larger;
    }

    private int getMapped(long index) {
        return parts[(int) (index >> SHIFT)].get((int) index & MASK);
    }

    private void setMapped(long index, int value) {
        parts[(int) (index >> SHIFT)].put((int) index & MASK, value);
    }
}
