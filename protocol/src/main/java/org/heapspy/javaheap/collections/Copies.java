package org.heapspy.javaheap.collections;

/** One element, many times. */
final class Copies extends IndexedStructure {
    private final Field element;
    private final Field count;

    Copies(Field element, Field count) {
        this.element = element;
        this.count = count;
    }

    @Override
    long size(int collection) {
        return Math.max(0, count.number(collection));
    }

    @Override
    int element(int collection, int index) {
        return element.target(collection);
    }
}
