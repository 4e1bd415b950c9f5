package org.heapspy.hotspot.memory;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Caches a process's pages, and reads ahead on sequential access, since system calls cost more than copying. For one
 * thread.
 */
final class PageCache extends Memory {
    private static final int SHIFT = 12;
    private static final int SLOTS = 256;
    private static final int READ_AHEAD = 32;

    private final ProcessMemory process;
    private final ByteBuffer all = ByteBuffer.allocateDirect(SLOTS << SHIFT);
    private final ByteBuffer[] pages = new ByteBuffer[SLOTS];
    private final long[] numbers = new long[SLOTS];

    PageCache(ProcessMemory process) {
        super(SHIFT);
        this.process = process;
        Arrays.setAll(pages, slot -> all.slice(slot << SHIFT, 1 << SHIFT).order(ByteOrder.nativeOrder()));
        forget();
    }

    void forget() {
        Arrays.fill(numbers, -1);
    }

    @Override
    ByteBuffer block(long address) {
        long number = address >>> SHIFT;
        int slot = (int) (number % SLOTS);
        if (numbers[slot] != number) {
            boolean upwards = numbers[(slot + SLOTS - 1) % SLOTS] == number - 1
                    && numbers[(slot + SLOTS - 2) % SLOTS] == number - 2;
            int wanted = upwards ? Math.min(READ_AHEAD, SLOTS - slot) : 1;
            Arrays.fill(numbers, slot, slot + wanted, -1);
            int read = process.readSome(
                            number << SHIFT, all.clear().position(slot << SHIFT).limit((slot + wanted) << SHIFT))
                    >> SHIFT;
            for (int page = 0; page < read; page++) {
                numbers[slot + page] = number + page;
            }
        }
        return pages[slot];
    }
}
