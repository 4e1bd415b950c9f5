package org.heapspy.javaheap.collections;

import static org.heapspy.model.ObjectList.NONE;

import org.heapspy.model.ObjectGraph;

/** An array of references. If the field holds anything else, the array is absent and the length is 0. */
record Slots(ObjectGraph graph, int array, int length) {
    /** {@link ObjectGraph#NONE} past the end. */
    int get(int index) {
        return index < length ? graph.target(array, index) : NONE;
    }
}
