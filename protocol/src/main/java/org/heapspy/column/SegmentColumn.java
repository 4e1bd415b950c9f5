package org.heapspy.column;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;

/** A column in buffers, which are usually mapped files. */
final class SegmentColumn extends IntColumn {
    private static final int SHIFT = Segments.SHIFT - 2;
    private static final int MASK = (1 << SHIFT) - 1;

    private final Segments segments;
    private final IntBuffer[] parts;

    SegmentColumn(Segments segments) {
        this.segments = segments;
        parts = segments.buffers().stream().map(ByteBuffer::asIntBuffer).toArray(IntBuffer[]::new);
    }

    @Override
    public long size() {
        return segments.bytes() / Integer.BYTES;
    }

    @Override
    public int get(long index) {
        return parts[(int) (index >> SHIFT)].get((int) index & MASK);
    }

    @Override
    public void set(long index, int value) {
        parts[(int) (index >> SHIFT)].put((int) index & MASK, value);
    }

    @Override
    public boolean isInArray() {
        return false;
    }

    @Override
    public void forEachBlock(BlockReader reader) throws IOException {
        for (ByteBuffer buffer : segments.buffers()) {
            reader.read(buffer.duplicate());
        }
    }

    @Override
    IntColumn grown(long newBytes, ColumnStore store) {
        return segments.grown(newBytes, store).column();
    }
}
