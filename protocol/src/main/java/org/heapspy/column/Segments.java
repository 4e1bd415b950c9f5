package org.heapspy.column;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The bytes of a column, in at least one direct buffer. Buffers have {@code int} indexes, so each holds up to 1 GB. */
public record Segments(List<ByteBuffer> buffers, long bytes) {
    static final int SHIFT = 30;
    public static final int FULL = 1 << SHIFT;

    /** Gives the buffer for a part of a column, in the processor's byte order. */
    public interface Allocator<E extends Exception> {
        ByteBuffer segment(long start, int bytes) throws E;
    }

    public static <E extends Exception> Segments of(long bytes, Allocator<E> allocator) throws E {
        List<ByteBuffer> buffers = new ArrayList<>();
        for (long start = 0; start == 0 || start < bytes; start += FULL) {
            buffers.add(allocator.segment(start, (int) Math.min(FULL, bytes - start)));
        }
        return new Segments(List.copyOf(buffers), bytes);
    }

    public IntColumn column() {
        return new SegmentColumn(this);
    }

    /** Full segments are shared, and only the last is copied. */
    Segments grown(long newBytes, ColumnStore store) {
        return of(newBytes, (start, size) -> {
            if (start >= bytes) {
                return store.segment(size);
            }
            ByteBuffer old = buffers.get((int) (start >> SHIFT));
            return old.capacity() == size ? old : store.segment(size).put(0, old, 0, old.capacity());
        });
    }
}
