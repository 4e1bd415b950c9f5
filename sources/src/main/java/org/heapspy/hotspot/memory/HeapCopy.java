package org.heapspy.hotspot.memory;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import org.heapspy.column.ColumnStore;
import org.jspecify.annotations.Nullable;

/** Ranges of a JVM's heap, copied to nameless temporary files. Once it is filled, any thread may read it. */
final class HeapCopy extends Memory {
    private static final int SHIFT = 26;
    private static final long MOST_UNCOLLECTED = 1L << 30;
    private static final AtomicLong UNCOLLECTED = new AtomicLong();

    private final ProcessMemory process;
    private final ColumnStore store;
    private final long firstBlock;
    private final @Nullable ByteBuffer[] blocks;

    /** It is for so many {@code bytes} between two addresses. */
    HeapCopy(ProcessMemory process, ColumnStore store, long start, long end, long bytes) {
        super(SHIFT);
        this.process = process;
        this.store = store;
        firstBlock = start >>> SHIFT;
        blocks = new ByteBuffer[(int) ((end >>> SHIFT) - firstBlock + 1)];
        if (UNCOLLECTED.addAndGet(bytes) - bytes > MOST_UNCOLLECTED) {
            // The files of earlier copies go only when their buffers are collected, and those weigh nothing on our
            // heap.
            UNCOLLECTED.set(bytes);
            System.gc();
        }
    }

    void add(long from, long to) {
        for (long at = from, next; at < to; at = next) {
            next = Math.min(to, ((at >>> SHIFT) + 1) << SHIFT);
            int index = (int) ((at >>> SHIFT) - firstBlock);
            ByteBuffer block = blocks[index] == null ? store.segment(1 << SHIFT) : blocks[index];
            blocks[index] = block;
            process.read(at, requireNonNull(block).slice((int) (at % (1 << SHIFT)), (int) (next - at)));
        }
    }

    @Override
    ByteBuffer block(long address) {
        long index = (address >>> SHIFT) - firstBlock;
        ByteBuffer block = index >= 0 && index < blocks.length ? blocks[(int) index] : null;
        if (block == null) {
            throw new TornReadException(address);
        }
        return block;
    }
}
