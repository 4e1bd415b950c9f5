package org.heapspy.javaheap.collections;

import static org.heapspy.model.ObjectList.NONE;

/** A collection whose elements can be read by index, so that a view reads only the elements that it shows. */
abstract class IndexedStructure extends Structure {
    @Override
    abstract long size(int collection);

    abstract int element(int collection, int index);

    @Override
    final void forEach(int collection, EntryVisitor visitor) {
        forEach(collection, new Window(), visitor);
    }

    @Override
    final void forEach(int collection, Window window, EntryVisitor visitor) {
        long count = window.isWhole() ? size(collection) : window.count();
        for (long at = 0; at < count; at++) {
            long index = window.first() + (window.isReversed() ? count - 1 - at : at);
            if (!visitor.entry(NONE, element(collection, (int) index))) {
                return;
            }
        }
    }
}
