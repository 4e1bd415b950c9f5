package org.heapspy.javaheap.collections;

import java.util.function.IntToLongFunction;

/** Entries anywhere in one array, whose unused slots are null. */
abstract class SparseArray extends Structure {
    private final Field array;
    private final IntToLongFunction count;

    SparseArray(Field array, IntToLongFunction count) {
        this.array = array;
        this.count = count;
    }

    final Slots slots(int collection) {
        return array.slots(collection);
    }

    @Override
    final long size(int collection) {
        long own = count.applyAsLong(collection);
        return isPossible(own, slots(collection).length()) ? own : super.size(collection);
    }

    @Override
    final int backingArray(int collection) {
        return slots(collection).array();
    }
}
