package org.heapspy.compose;

import org.heapspy.model.Readings;

/**
 * A part of a heap whose size and use are known.
 *
 * @param used or {@link Readings#UNKNOWN}
 * @param start its address, or {@link Readings#UNKNOWN}
 * @param extent the size to draw it at, if that is more than its capacity
 */
public record HeapPart(String name, long used, long capacity, long start, long extent) {
    public HeapPart(String name, long used, long capacity) {
        this(name, used, capacity, Readings.UNKNOWN, 0);
    }

    long size() {
        return Math.max(Math.max(used, capacity), extent);
    }
}
