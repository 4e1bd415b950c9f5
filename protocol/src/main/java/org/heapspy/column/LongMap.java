package org.heapspy.column;

import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Maps ids to non-negative numbers, without an object per entry. Concurrent reads are safe. */
public final class LongMap {
    public static final long ABSENT = -1;

    /** Pairs of a key and its value plus 1. */
    private long[] slots = new long[1 << 10];

    private int size;

    public int size() {
        return size;
    }

    public long get(long key) {
        return slots[slotOf(key) + 1] - 1;
    }

    public void put(long key, long value) {
        int slot = slotOf(key);
        size += slots[slot + 1] == 0 ? 1 : 0;
        slots[slot] = key;
        slots[slot + 1] = value + 1;
        if (4 * size > slots.length) {
            long[] old = slots;
            slots = new long[2 * old.length];
            for (int at = 0; at < old.length; at += 2) {
                if (old[at + 1] != 0) {
                    System.arraycopy(old, at, slots, slotOf(old[at]), 2);
                }
            }
        }
    }

    public LongStream keys() {
        return IntStream.range(0, slots.length / 2)
                .filter(at -> slots[2 * at + 1] != 0)
                .mapToLong(at -> slots[2 * at]);
    }

    private int slotOf(long key) {
        int mask = slots.length - 2;
        int slot = (int) ((key * 0x9e3779b97f4a7c15L) >>> 36) & mask;
        while (slots[slot + 1] != 0 && slots[slot] != key) {
            slot = (slot + 2) & mask;
        }
        return slot;
    }
}
