package org.heapspy.hotspot.memory;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads a process a page at a time, since a call to the system costs more than the copying. For one thread. */
final class PageCache extends Memory {
    private static final int SHIFT = 12;
    private static final int SLOTS = 512;

    private final ProcessMemory process;
    private final @Nullable ByteBuffer[] pages = new ByteBuffer[SLOTS];
    private final long[] numbers = new long[SLOTS];

    PageCache(ProcessMemory process) {
        super(SHIFT);
        this.process = process;
        forget();
    }

    void forget() {
        Arrays.fill(numbers, -1);
    }

    @Override
    ByteBuffer block(long address) {
        long number = address >>> SHIFT;
        int slot = (int) (number % SLOTS);
        ByteBuffer page = pages[slot];
        if (page == null) {
            page = ByteBuffer.allocateDirect(1 << SHIFT).order(ByteOrder.nativeOrder());
            pages[slot] = page;
        }
        if (numbers[slot] != number) {
            numbers[slot] = -1;
            process.read(number << SHIFT, page.clear());
            numbers[slot] = number;
        }
        return page;
    }
}
