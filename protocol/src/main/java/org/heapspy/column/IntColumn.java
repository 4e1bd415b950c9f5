package org.heapspy.column;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;

/** Starts as zeros. Any threads may read it, and write to different elements. */
public final class IntColumn {
    private static final int SHIFT = Segments.SHIFT - 2;
    private static final int MASK = (1 << SHIFT) - 1;

    private final Segments segments;
    private final IntBuffer[] parts;
    private final IntBuffer first;

    IntColumn(Segments segments) {
        this.segments = segments;
        parts = segments.buffers().stream().map(ByteBuffer::asIntBuffer).toArray(IntBuffer[]::new);
        first = parts[0];
    }

    public long size() {
        return segments.bytes() / Integer.BYTES;
    }

    public int get(long index) {
        return index <= MASK ? first.get((int) index) : parts[(int) (index >> SHIFT)].get((int) index & MASK);
    }

    public void set(long index, int value) {
        if (index <= MASK) {
            first.put((int) index, value);
        } else {
            parts[(int) (index >> SHIFT)].put((int) index & MASK, value);
        }
    }

    /** This column if it has so many elements, or else a larger one that replaces it. */
    public IntColumn withRoom(long size, ColumnStore store) {
        return size <= size() ? this : new IntColumn(segments.grown(size * Integer.BYTES, store));
    }
}
