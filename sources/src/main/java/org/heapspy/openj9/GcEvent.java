package org.heapspy.openj9;

import java.util.List;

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

    /** A trace tells nothing of a pause that has no collection. */
    public static List<GcEvent> inTraces() {
        return List.of(values()).subList(0, OTHER_PAUSE.ordinal());
    }

    public String title() {
        return title;
    }
}
