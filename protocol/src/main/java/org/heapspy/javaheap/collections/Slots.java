package org.heapspy.javaheap.collections;

import static org.heapspy.model.ObjectList.NONE;

import org.heapspy.model.ObjectGraph;

/** An array of references. Whatever else a field holds in its place counts as no array, of length 0. */
record Slots(ObjectGraph graph, int array, int length) {
    /** {@link ObjectGraph#NONE} past the end. */
    int get(int index) {
        return index < length ? graph.target(array, index) : NONE;
    }
}
