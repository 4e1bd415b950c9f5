package org.heapspy.javaheap.collections;

import static org.heapspy.model.ObjectList.NONE;

import java.util.function.IntToLongFunction;
import org.heapspy.model.Readings;

/** A queue that wraps around the end of its array. */
final class RingBuffer extends SparseArray {
    private final Field head;

    RingBuffer(Field array, Field head, IntToLongFunction count) {
        super(array, count);
        this.head = head;
    }

    static RingBuffer withTail(Field array, Field head, Field tail) {
        return new RingBuffer(array, head, queue -> {
            Slots slots = array.slots(queue);
            long first = head.number(queue);
            long end = tail.number(queue);
            if (!isPossible(first, slots.length() - 1) || !isPossible(end, slots.length() - 1)) {
                return Readings.UNKNOWN;
            }
            // Head and tail also meet in a full array, just before it grows.
            return first == end && slots.get((int) first) != NONE
                    ? Readings.UNKNOWN
                    : Math.floorMod(end - first, (long) slots.length());
        });
    }

    @Override
    void forEach(int collection, EntryVisitor visitor) {
        Slots slots = slots(collection);
        long own = head.number(collection);
        long first = isPossible(own, slots.length()) ? own : 0;
        for (long at = first; at < first + slots.length(); at++) {
            int element = slots.get((int) (at % slots.length()));
            if (element != NONE && !visitor.entry(NONE, element)) {
                return;
            }
        }
    }
}
