package org.heapspy.column;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;

/** Starts as zeros. Any threads may read it, and write to different elements. */
public final class LongColumn {
    private static final int SHIFT = Segments.SHIFT - 3;
    private static final int MASK = (1 << SHIFT) - 1;

    private final Segments segments;
    private final LongBuffer[] parts;
    private final LongBuffer first;

    LongColumn(Segments segments) {
        this.segments = segments;
        parts = segments.buffers().stream().map(ByteBuffer::asLongBuffer).toArray(LongBuffer[]::new);
        first = parts[0];
    }

    public long size() {
        return segments.bytes() / Long.BYTES;
    }

    public long get(long index) {
        return index <= MASK ? first.get((int) index) : parts[(int) (index >> SHIFT)].get((int) index & MASK);
    }

    public void set(long index, long value) {
        if (index <= MASK) {
            first.put((int) index, value);
        } else {
            parts[(int) (index >> SHIFT)].put((int) index & MASK, value);
        }
    }

    /** This column if it has so many elements, or else a larger one that replaces it. */
    public LongColumn withRoom(long size, ColumnStore store) {
        return size <= size() ? this : new LongColumn(segments.grown(size * Long.BYTES, store));
    }
}
