package org.heapspy.javaheap.collections;

/** A collection that is none of the others, such as the values of a map, counts as a list. */
public enum Kind {
    LIST,
    SET,
    QUEUE,
    MAP
}
