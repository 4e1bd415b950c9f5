package org.heapspy.column;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * A column is a Java array while heapspy's heap has room, since arrays are several times as fast before the JIT has
 * warmed up. Otherwise it is stored in {@link Segments}.
 */
public abstract sealed class Column permits IntColumn, LongColumn {
    private static final int BLOCK_BYTES = 1 << 18;

    public interface BlockReader {
        void read(ByteBuffer block) throws IOException;
    }

    /** Null for one that lies in an array. */
    final @Nullable Segments segments;

    private final long bytes;

    Column(@Nullable Segments segments, long bytes) {
        this.segments = segments;
        this.bytes = bytes;
    }

    public final long bytes() {
        return bytes;
    }

    public final boolean isInArray() {
        return segments == null;
    }

    /** Passes all the column's bytes to the reader, in native byte order. */
    public final void forEachBlock(BlockReader reader) throws IOException {
        if (segments != null) {
            for (ByteBuffer buffer : segments.buffers()) {
                reader.read(buffer.duplicate());
            }
            return;
        }
        ByteBuffer block =
                ByteBuffer.allocateDirect((int) Math.min(bytes, BLOCK_BYTES)).order(ByteOrder.nativeOrder());
        for (long start = 0; start < bytes; start += BLOCK_BYTES) {
            copyFromArray((int) start, block.clear().limit((int) Math.min(BLOCK_BYTES, bytes - start)));
            reader.read(block);
        }
    }

    /** Fills a block without changing its position. */
    abstract void copyFromArray(int startByte, ByteBuffer block);

    /** It grows fourfold while it is small, and then by a segment. */
    final long bytesAfterGrowing(long leastBytes) {
        return Math.max(leastBytes, bytes + Math.min(3 * bytes, Segments.FULL));
    }
}
