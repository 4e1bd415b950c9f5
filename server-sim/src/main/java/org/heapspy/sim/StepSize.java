package org.heapspy.sim;

import java.util.Set;

/** How far apart a simulation's safepoints lie. */
public enum StepSize {
    /** After each object that the collector handles. */
    OBJECT(1),
    /** After enough objects for a phase to take a few dozen steps. */
    BATCH(1),
    PHASE(8),
    COLLECTION(96);

    private static final Set<String> ALWAYS = Set.of(
            Events.ALLOCATION,
            Events.GC_START,
            Events.INCREMENT,
            Events.GC_END,
            Events.OUT_OF_MEMORY,
            Events.LOST_OBJECT);

    private final int allocationPeriod;

    StepSize(int allocationPeriod) {
        this.allocationPeriod = allocationPeriod;
    }

    /** One in how many of an event's safepoints is a stop, or 0 for none. */
    int periodOf(String event) {
        if (event.equals(Events.ALLOCATION)) {
            return allocationPeriod;
        }
        return switch (this) {
            case OBJECT, BATCH -> 1;
            case PHASE -> event.equals(Events.STEP) ? 0 : 1;
            case COLLECTION -> ALWAYS.contains(event) ? 1 : 0;
        };
    }
}
