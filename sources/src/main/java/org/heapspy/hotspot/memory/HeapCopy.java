package org.heapspy.hotspot.memory;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ranges of a JVM's heap, copied. Once it is filled, any thread may read it. */
final class HeapCopy extends Memory {
    private static final int SHIFT = CopyPages.BLOCK_SHIFT;

    private final ProcessMemory process;
    private final CopyPages pages;
    private final long firstBlock;
    private final @Nullable ByteBuffer[] blocks;

    /** A range to copy into a block that is already reserved. Any thread may run it. */
    record Piece(ProcessMemory process, long address, ByteBuffer block, int bytes) implements Runnable {
        @Override
        public void run() {
            process.read(address, block.slice((int) (address % CopyPages.BLOCK), bytes));
        }
    }

    /** Creates an empty copy that can hold any part of these areas. */
    HeapCopy(ProcessMemory process, CopyPages pages, List<HeapSample.Area> areas) {
        super(SHIFT);
        this.process = process;
        this.pages = pages;
        firstBlock = areas.isEmpty() ? 0 : areas.get(0).bottom() >>> SHIFT;
        blocks = new ByteBuffer
                [areas.isEmpty() ? 0 : (int) ((areas.get(areas.size() - 1).top() >>> SHIFT) - firstBlock + 1)];
    }

    /** The number of blocks that a copy of these areas needs. */
    static int blocksOf(List<HeapSample.Area> areas) {
        return (int) areas.stream()
                .flatMapToLong(area -> LongStream.rangeClosed(area.bottom() >>> SHIFT, (area.top() - 1) >>> SHIFT))
                .distinct()
                .count();
    }

    void add(long from, long to) {
        plan(from, to, Piece::run);
    }

    void plan(long from, long to, Consumer<Piece> pieces) {
        for (long at = from, next; at < to; at = next) {
            next = Math.min(to, ((at >>> SHIFT) + 1) << SHIFT);
            int index = (int) ((at >>> SHIFT) - firstBlock);
            ByteBuffer block = blocks[index];
            block = block == null ? pages.take() : block;
            blocks[index] = block;
            pieces.accept(new Piece(process, at, block, (int) (next - at)));
        }
    }

    /** Gives its pages back. */
    void discard() {
        Stream.of(blocks).filter(Objects::nonNull).forEach(pages::giveBack);
        Arrays.fill(blocks, null);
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
