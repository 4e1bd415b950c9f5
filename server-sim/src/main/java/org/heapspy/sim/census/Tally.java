package org.heapspy.sim.census;

/** Fills one stream. It is shown every object in address order, and then asked to finish. */
interface Tally {
    default void add(int object) {}

    void finish();
}
