package org.heapspy.analysis.inspections;

import org.heapspy.column.LongColumn;
import org.heapspy.javaheap.JavaHeap;

/** Tells whether an array's contents have been seen before, by a hash of 64 bits in a table outside our heap. */
final class Contents {
    private static final long MULTIPLIER = 0x9e3779b97f4a7c15L;

    private final JavaHeap heap;
    private final LongColumn seen;

    /** It is for up to {@code most} arrays. */
    Contents(JavaHeap heap, long most) {
        this.heap = heap;
        seen = heap.graph().store().longs(most + most / 2 + 1);
    }

    /** Never 0, unless all its elements are. {@code salt} tells apart what must not be taken for equal. */
    long hashOf(int array, long salt) {
        long[] state = {(salt * MULTIPLIER ^ heap.length(array)) * MULTIPLIER, 0};
        heap.forEachWord(array, word -> {
            state[0] = Long.rotateLeft((state[0] ^ word) * MULTIPLIER, 31) * MULTIPLIER;
            state[1] |= word;
        });
        return state[1] == 0 ? 0 : state[0] | 1;
    }

    /** False the first time. */
    boolean isRepeat(long hash) {
        for (long slot = (hash >>> 1) % seen.size(); ; slot = (slot + 1) % seen.size()) {
            long known = seen.get(slot);
            if (known == 0 || known == hash) {
                seen.set(slot, hash);
                return known != 0;
            }
        }
    }
}
