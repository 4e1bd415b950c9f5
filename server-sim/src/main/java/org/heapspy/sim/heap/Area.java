package org.heapspy.sim.heap;

/** A named range of the heap, which clients see as a space. */
public interface Area {
    String name();

    int start();

    int end();

    default boolean contains(int address) {
        return address >= start() && address < end();
    }

    /** Whether the whole area is held back for the collector, so that the program cannot allocate in it. */
    default boolean isReserved() {
        return false;
    }
}
