package org.heapspy.column;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;

/** A column outside heapspy's own heap. */
final class SegmentColumn extends IntColumn {
    private static final int SHIFT = Segments.SHIFT - 2;
    private static final int MASK = (1 << SHIFT) - 1;

    private final Segments segments;

    /** The quick JIT inlines the reads of mapped buffers, but not those of their views as ints. */
    private final MappedByteBuffer[] parts;

    SegmentColumn(Segments segments) {
        this.segments = segments;
        parts = segments.buffers().toArray(MappedByteBuffer[]::new);
    }

    @Override
    public long size() {
        return segments.bytes() / Integer.BYTES;
    }

    @Override
    public int get(long index) {
        return parts[(int) (index >> SHIFT)].getInt(((int) index & MASK) * Integer.BYTES);
    }

    @Override
    public void set(long index, int value) {
        parts[(int) (index >> SHIFT)].putInt(((int) index & MASK) * Integer.BYTES, value);
    }

    @Override
    public boolean isInArray() {
        return false;
    }

    @Override
    public void forEachBlock(BlockReader reader) throws IOException {
        for (ByteBuffer buffer : parts) {
            reader.read(buffer.duplicate());
        }
    }

    @Override
    IntColumn grown(long newBytes, ColumnStore store) {
        return segments.grown(newBytes, store).column();
    }
}
