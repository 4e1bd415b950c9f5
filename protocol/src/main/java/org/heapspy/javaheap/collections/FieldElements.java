package org.heapspy.javaheap.collections;

import static org.heapspy.model.ObjectList.NONE;

/** Up to two elements, each in a field. */
final class FieldElements extends IndexedStructure {
    private final Field[] elements;

    /** What a second field holds instead of null if there is no second element. */
    private final int unused;

    FieldElements(int unused, Field... elements) {
        this.unused = unused;
        this.elements = elements;
    }

    @Override
    long size(int collection) {
        if (elements.length < 2) {
            return elements.length;
        }
        int second = element(collection, 1);
        return second == NONE || second == unused ? 1 : 2;
    }

    @Override
    int element(int collection, int index) {
        return elements[index].target(collection);
    }
}
