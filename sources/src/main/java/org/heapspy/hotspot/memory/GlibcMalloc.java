package org.heapspy.hotspot.memory;

import java.util.OptionalLong;
import java.util.stream.LongStream;

/** Recognises the blocks of glibc's malloc in a running process. Sizes can change in mid-read, so each is checked. */
final class GlibcMalloc {
    /** Each heap of an arena other than the main one starts at a multiple of this. */
    static final long HEAP_ALIGNMENT = 64L << 20;

    private static final int PREVIOUS_IN_USE = 1;
    private static final int MAPPED = 2;
    private static final int FLAGS = 7;
    private static final int ALIGNMENT = 16;
    private static final int SMALLEST_CHUNK = 32;
    private static final int CHUNKS_THAT_PROVE_A_CHAIN = 8;

    /** A heap's header and an arena's own state differ between releases, and together take less than this. */
    private static final int LONGEST_HEADER = 2560;

    private final Memory memory;

    GlibcMalloc(Memory memory) {
        this.memory = memory;
    }

    /** The length of the block that malloc has allocated with its own mmap at this page, or 0. */
    long mappedBlockAt(long page, long end) {
        long size = memory.word(page + Long.BYTES);
        return memory.word(page) == 0
                        && size % ResidentPages.PAGE == MAPPED
                        && size > MAPPED
                        && size - MAPPED <= end - page
                ? size - MAPPED
                : 0;
    }

    /** The accessible length of the arena's heap that starts at an address, or 0. */
    long heapAt(long address, long end) {
        if (address % HEAP_ALIGNMENT != 0) {
            return 0;
        }
        long used = usedOfHeap(address);
        long accessible = memory.word(address + 3 * Long.BYTES);
        boolean fits = used > 0 && used <= accessible && accessible <= HEAP_ALIGNMENT;
        return fits && (used | accessible) % ResidentPages.PAGE == 0 && arenaOf(address) > 0
                ? Math.min(accessible, end - address)
                : 0;
    }

    long arenaOf(long heap) {
        return memory.word(heap);
    }

    long usedOfHeap(long heap) {
        return memory.word(heap + 2 * Long.BYTES);
    }

    /** The resident bytes of the free chunks. Empty if no chain of chunks leads to the end, as when the walk was torn. */
    OptionalLong freeBytes(long start, long end, ResidentPages pages) {
        return LongStream.iterate(
                        start, first -> first < Math.min(end, start + LONGEST_HEADER), first -> first + ALIGNMENT)
                .filter(first -> (memory.word(first + Long.BYTES) & PREVIOUS_IN_USE) != 0)
                .map(first -> walk(first, end, pages))
                .filter(free -> free >= 0)
                .findFirst();
    }

    private long walk(long first, long end, ResidentPages pages) {
        long free = 0;
        for (long chunk = first, walked = 0; ; walked++) {
            long size = memory.word(chunk + Long.BYTES) & ~FLAGS;
            if (chunk > first && end - chunk <= SMALLEST_CHUNK) {
                // A full heap ends in a fencepost chunk.
                return free;
            } else if (size < SMALLEST_CHUNK || size % ALIGNMENT != 0 || size > HEAP_ALIGNMENT + end - chunk) {
                return -1;
            } else if (size > end - chunk) {
                // The heap has grown since its end was read.
                return walked >= CHUNKS_THAT_PROVE_A_CHAIN ? free : -1;
            } else if (chunk + size == end) {
                return free + pages.bytesIn(chunk, end);
            } else if ((memory.word(chunk + size + Long.BYTES) & PREVIOUS_IN_USE) == 0) {
                free += pages.bytesIn(chunk, chunk + size);
            }
            chunk += size;
        }
    }
}
