package org.heapspy.sim.collector;

/** The kinds of safepoint in a simulation. */
public enum SimEvent {
    ALLOCATION("Allocation"),
    GC_START("GC start"),
    STEP("Collector step"),
    GC_END("GC end"),
    ROOTS("Roots"),
    CARDS("Cards"),
    SCAN("Scan"),
    MARK("Mark"),
    COMPUTE_ADDRESSES("Compute addresses"),
    UPDATE_REFERENCES("Update references"),
    MOVE("Move"),
    SWEEP("Sweep"),
    COLLECTION_SET("Collection set"),
    INCREMENT("Increment"),
    OUT_OF_MEMORY("Out of memory"),
    LOST_OBJECT("Lost object"),
    STATEMENT("Statement"),
    FAULT("Fault");

    private final String title;

    SimEvent(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
