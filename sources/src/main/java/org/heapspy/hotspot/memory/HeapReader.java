package org.heapspy.hotspot.memory;

/** Reads the regions, spaces or pages of one collector. It checks each value against the heap's bounds. */
interface HeapReader {
    /** Throws {@link TornReadException} if a check fails. */
    HeapSample read(Memory memory);

    static void check(boolean sound, long address) {
        if (!sound) {
            throw new TornReadException(address);
        }
    }
}
