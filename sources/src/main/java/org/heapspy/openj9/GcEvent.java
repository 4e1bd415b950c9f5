package org.heapspy.openj9;

/** The events of an OpenJ9 run: three reasons to pause, and four kinds of collection. */
public enum GcEvent {
    ALLOCATION_FAILURE("Allocation failure"),
    SYSTEM_GC("System.gc()"),
    CONCURRENT("Concurrent collection"),
    SCAVENGE("Scavenge"),
    GLOBAL("Global GC"),
    PARTIAL("Partial GC"),
    MARK_INCREMENT("Mark increment");

    private final String title;

    GcEvent(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
