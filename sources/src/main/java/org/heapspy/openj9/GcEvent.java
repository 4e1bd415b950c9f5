package org.heapspy.openj9;

import java.util.List;
import org.heapspy.model.GcCollection;

/** The events of an OpenJ9 run: three reasons to pause, four kinds of collection, and a pause with none. */
public enum GcEvent {
    ALLOCATION_FAILURE("Allocation failure"),
    SYSTEM_GC("System.gc()"),
    CONCURRENT("Concurrent collection"),
    SCAVENGE("Scavenge"),
    GLOBAL("Global GC"),
    PARTIAL("Partial GC"),
    MARK_INCREMENT("Mark increment"),
    OTHER_PAUSE("Other pause");

    private final String title;

    GcEvent(String title) {
        this.title = title;
    }

    /** All events except {@link #OTHER_PAUSE}, since a trace records no pause without a collection. */
    public static List<GcEvent> inTraces() {
        return List.of(values()).subList(0, OTHER_PAUSE.ordinal());
    }

    /** The cause of the collections in a pause of this kind. */
    public GcCollection.Cause cause() {
        return switch (this) {
            case ALLOCATION_FAILURE, SCAVENGE, PARTIAL -> GcCollection.Cause.ALLOCATION;
            case SYSTEM_GC -> GcCollection.Cause.EXPLICIT;
            case CONCURRENT, MARK_INCREMENT -> GcCollection.Cause.HEURISTIC;
            case GLOBAL, OTHER_PAUSE -> GcCollection.Cause.UNKNOWN;
        };
    }

    public String title() {
        return title;
    }

    public boolean isReasonToPause() {
        return this == ALLOCATION_FAILURE || this == SYSTEM_GC || this == CONCURRENT;
    }
}
