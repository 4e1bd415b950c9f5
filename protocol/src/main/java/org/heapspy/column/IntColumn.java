package org.heapspy.column;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * Starts as zeros. Threads may read concurrently, and may write to different elements concurrently.
 *
 * <p>A column is a Java array while heapspy's heap has room, and is otherwise stored in {@link Segments}. These are two
 * classes so that the quick JIT reads an array with no test and no call for as long as no other kind is in use.
 */
public abstract sealed class IntColumn permits ArrayColumn, SegmentColumn {
    public interface BlockReader {
        void read(ByteBuffer block) throws IOException;
    }

    public abstract long size();

    public abstract int get(long index);

    public abstract void set(long index, int value);

    public abstract boolean isInArray();

    /** Passes all the column's bytes to the reader, in native byte order. */
    public abstract void forEachBlock(BlockReader reader) throws IOException;

    public final long bytes() {
        return size() * Integer.BYTES;
    }

    /** This column if it has at least {@code size} elements, or else a larger copy that replaces it. */
    public final IntColumn withRoom(long size, ColumnStore store) {
        // It grows fourfold while it is small, and then by a segment.
        return size <= size()
                ? this
                : grown(Math.max(size * Integer.BYTES, bytes() + Math.min(3 * bytes(), Segments.FULL)), store);
    }

    abstract IntColumn grown(long newBytes, ColumnStore store);
}
