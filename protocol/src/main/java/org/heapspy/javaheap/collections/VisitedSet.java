package org.heapspy.javaheap.collections;

/** The nodes that one walk has visited. A hashed bit set: small for a short walk, at most a byte per heap object. */
final class VisitedSet {
    private static final long[] UNUSED = {};

    /** Each has the number of a run of 32 objects in its upper half, and a bit for each of them in its lower half. */
    private long[] words = UNUSED;

    private int used;
    private int size;

    int size() {
        return size;
    }

    /** False if it was there already. */
    boolean add(int object) {
        if (2 * used >= words.length) {
            grow();
        }
        long run = object / Integer.SIZE;
        long bit = 1L << (object % Integer.SIZE);
        int slot = slotOf(run);
        if ((words[slot] & bit) != 0) {
            return false;
        }
        used += words[slot] == 0 ? 1 : 0;
        words[slot] |= run << Integer.SIZE | bit;
        size++;
        return true;
    }

    private void grow() {
        long[] old = words;
        words = new long[Math.max(8, 2 * old.length)];
        for (long word : old) {
            if (word != 0) {
                words[slotOf(word >>> Integer.SIZE)] = word;
            }
        }
    }

    private int slotOf(long run) {
        int mask = words.length - 1;
        int slot = (int) ((run * 0x9e3779b97f4a7c15L) >>> Long.numberOfLeadingZeros(mask));
        while (words[slot] != 0 && words[slot] >>> Integer.SIZE != run) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
