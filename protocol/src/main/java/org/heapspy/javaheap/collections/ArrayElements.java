package org.heapspy.javaheap.collections;

import static org.heapspy.model.ObjectList.NONE;

import java.util.function.IntToLongFunction;

/** Elements at the start of an array. */
final class ArrayElements extends IndexedStructure {
    private final Field array;
    private final IntToLongFunction count;

    ArrayElements(Field array, Field count) {
        this.array = array;
        this.count = count::number;
    }

    /** Elements that fill their array. */
    ArrayElements(Field array) {
        this.array = array;
        count = collection -> array.slots(collection).length();
    }

    @Override
    long size(int collection) {
        Slots slots = array.slots(collection);
        long own = count.applyAsLong(collection);
        if (isPossible(own, slots.length())) {
            return own;
        }
        int used = slots.length();
        while (used > 0 && slots.get(used - 1) == NONE) {
            used--;
        }
        return used;
    }

    @Override
    int element(int collection, int index) {
        return array.graph().target(array.target(collection), index);
    }

    @Override
    int backingArray(int collection) {
        return array.slots(collection).array();
    }
}
