package org.heapspy.sim.census;

/** Fills one stream. {@link #add} is called for every object in address order, and then {@link #finish}. */
interface Tally {
    default void add(int object) {}

    void finish();
}
