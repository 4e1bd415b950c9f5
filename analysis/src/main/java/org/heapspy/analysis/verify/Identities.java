package org.heapspy.analysis.verify;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.heapspy.column.LongMap;
import org.heapspy.model.ObjectList;
import org.heapspy.model.Readings;
import org.heapspy.model.RuntimeHeap;
import org.jspecify.annotations.Nullable;

/**
 * Gives each object a number that it keeps when it moves: its id, if it has one. Otherwise it inherits the number of
 * its original before the collection, of the old copy that forwards to it, or of a similar object that was at its
 * address.
 */
final class Identities {
    private static final long UNSET = Long.MIN_VALUE;

    private long count;

    RuntimeHeap assign(RuntimeHeap heap, @Nullable RuntimeHeap previous, @Nullable Pairing pairing) {
        long[] numbers = new long[heap.size()];
        Arrays.fill(numbers, UNSET);
        if (pairing != null) {
            for (int object = 0; object < heap.size(); object++) {
                int original = pairing.originalOf(object);
                numbers[object] = original == ObjectList.NONE ? UNSET : pairing.before.identity(original);
            }
            carryOver(heap, pairing.before, old -> pairing.copyOf(old) == ObjectList.NONE, numbers);
        } else if (previous != null) {
            carryOver(heap, previous, old -> true, numbers);
        }
        if (heap.hasIds()) {
            takeIds(heap, numbers);
        }
        long base = heap.hasIds() ? RuntimeHeap.FIRST_BEYOND_IDS : 0;
        for (int object = 0; object < heap.size(); object++) {
            if (numbers[object] == UNSET && !heap.isOldCopy(object)) {
                numbers[object] = base + ++count;
            }
        }
        for (int object = 0; object < heap.size(); object++) {
            int copy = heap.copyOf(object);
            numbers[object] = copy == ObjectList.NONE ? numbers[object] : ~numbers[copy];
        }
        return heap.identified(numbers);
    }

    private static void carryOver(RuntimeHeap heap, RuntimeHeap earlier, IntPredicate isFree, long[] numbers) {
        for (int object = 0, old = 0; object < heap.size() && old < earlier.size(); object++) {
            while (old < earlier.size() && earlier.address(old) < heap.address(object)) {
                old++;
            }
            if (old == earlier.size() || earlier.address(old) != heap.address(object)) {
                continue;
            }
            int copy = heap.copyOf(object);
            int successor = copy == ObjectList.NONE ? object : copy;
            // Old copies have negative numbers, which no object may inherit.
            if ((successor != object || numbers[successor] == UNSET)
                    && earlier.identity(old) >= 0
                    && isFree.test(old)
                    && (successor != object
                            || (earlier.classOf(old) == heap.classOf(object)
                                    && earlier.bytes(old) == heap.bytes(object)))) {
                numbers[successor] = earlier.identity(old);
            }
            old++;
        }
    }

    /** Where two objects have one id, as after a faulty copy, only the first gets it. */
    private static void takeIds(RuntimeHeap heap, long[] numbers) {
        boolean rising = true;
        for (int object = 1; object < heap.size() && rising; object++) {
            rising = heap.id(object - 1) < heap.id(object);
        }
        LongMap owners = new LongMap();
        for (int object = 0; object < heap.size(); object++) {
            long id = heap.id(object);
            if (id != Readings.UNKNOWN && !heap.isOldCopy(object) && (rising || owners.get(id) == LongMap.ABSENT)) {
                numbers[object] = id;
                if (!rising) {
                    owners.put(id, object);
                }
            } else if (numbers[object] < RuntimeHeap.FIRST_BEYOND_IDS) {
                numbers[object] = UNSET;
            }
        }
    }
}
