package org.heapspy.sim;

import org.heapspy.sim.collector.SimEvent;

/** How far apart a simulation's safepoints lie. */
public enum StepSize {
    /** After each object that the collector handles. */
    OBJECT(1),
    /** After enough objects for a phase to take a few dozen steps. */
    BATCH(1),
    PHASE(8),
    COLLECTION(96);

    private final int allocationPeriod;

    StepSize(int allocationPeriod) {
        this.allocationPeriod = allocationPeriod;
    }

    /** The simulation stops at every nth occurrence of the event. Returns n, or 0 for never. */
    int periodOf(SimEvent event) {
        return switch (event) {
            case ALLOCATION -> allocationPeriod;
            case GC_START, INCREMENT, GC_END, OUT_OF_MEMORY, LOST_OBJECT, STATEMENT, FAULT -> 1;
            case STEP -> this == OBJECT || this == BATCH ? 1 : 0;
            case ROOTS, CARDS, SCAN, MARK, COMPUTE_ADDRESSES, UPDATE_REFERENCES, MOVE, SWEEP, COLLECTION_SET ->
                this == COLLECTION ? 0 : 1;
        };
    }
}
