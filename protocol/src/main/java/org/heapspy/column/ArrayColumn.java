package org.heapspy.column;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** A column in heapspy's own heap. */
final class ArrayColumn extends IntColumn {
    private static final int BLOCK_INTS = 1 << 16;

    /** The bytes that threads are about to allocate, which the heap does not count yet. */
    private static final AtomicLong CLAIMED = new AtomicLong();

    private final int[] array;

    private ArrayColumn(int[] array) {
        this.array = array;
    }

    static Optional<IntColumn> ifRoom(long size, ColumnStore store) {
        return copyIfRoom(new int[0], size, store);
    }

    private static Optional<IntColumn> copyIfRoom(int[] start, long size, ColumnStore store) {
        long bytes = size * Integer.BYTES;
        Runtime ours = Runtime.getRuntime();
        try {
            long used = CLAIMED.addAndGet(bytes) + ours.totalMemory() - ours.freeMemory();
            return bytes <= Segments.FULL && used <= store.mostHeapBytes()
                    ? Optional.of(new ArrayColumn(Arrays.copyOf(start, (int) size)))
                    : Optional.empty();
        } finally {
            CLAIMED.addAndGet(-bytes);
        }
    }

    @Override
    public long size() {
        return array.length;
    }

    @Override
    public int get(long index) {
        return array[(int) index];
    }

    @Override
    public void set(long index, int value) {
        array[(int) index] = value;
    }

    @Override
    public boolean isInArray() {
        return true;
    }

    @Override
    public void forEachBlock(BlockReader reader) throws IOException {
        ByteBuffer block = ByteBuffer.allocateDirect(Math.min(array.length, BLOCK_INTS) * Integer.BYTES)
                .order(ByteOrder.nativeOrder());
        for (int start = 0; start < array.length; start += BLOCK_INTS) {
            int count = Math.min(BLOCK_INTS, array.length - start);
            block.clear().limit(count * Integer.BYTES).asIntBuffer().put(array, start, count);
            reader.read(block);
        }
    }

    @Override
    IntColumn grown(long newBytes, ColumnStore store) {
        return copyIfRoom(array, newBytes / Integer.BYTES, store).orElseGet(() -> {
            Segments larger = store.scratch(newBytes);
            larger.buffers().get(0).asIntBuffer().put(array);
            return larger.column();
        });
    }
}
