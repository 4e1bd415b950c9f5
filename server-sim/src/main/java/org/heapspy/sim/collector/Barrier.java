package org.heapspy.sim.collector;

import java.util.List;

/** The code that runs when the program reads or writes a reference. */
public enum Barrier {
    /** Shades the object that a field pointed to, so all that was reachable at the start is kept. */
    YUASA,
    /** Shades an object that is stored into a black one. */
    DIJKSTRA,
    /** Makes a black object grey again when a white one is stored into it. */
    STEELE,
    /** Dirties an old object's card when a reference to a young object is stored in it. */
    CARDS,
    /** Adds an old object to the remembered set when a reference to a young object is stored in it. */
    REMSET,
    /** Copies an object when a reference to it is loaded, and repairs the field, as ZGC does. */
    LOAD,
    /** Sends every access through the object's forwarding pointer, and copies an object before it is written. */
    BROOKS,
    /** Copies an object when a reference to it is loaded, and leaves the field as it is. */
    BAKER,
    OFF;

    /** The barriers that a collector supports, the default first. Empty if it offers no choice. */
    public static List<Barrier> of(CollectorKind collector) {
        return switch (collector) {
            case INCREMENTAL -> List.of(YUASA, DIJKSTRA, STEELE, OFF);
            case GENERATIONAL -> List.of(CARDS, REMSET, OFF);
            case CONCURRENT -> List.of(LOAD, BROOKS, BAKER, OFF);
            default -> List.of();
        };
    }

    /** The name to use in a heading. */
    public String title() {
        return switch (this) {
            case YUASA -> "Yuasa's barrier";
            case DIJKSTRA -> "Dijkstra's barrier";
            case STEELE -> "Steele's barrier";
            case CARDS -> "card marking";
            case REMSET -> "remembered set";
            case LOAD -> "self-healing load barrier";
            case BROOKS -> "Brooks's pointers";
            case BAKER -> "Baker's barrier";
            case OFF -> "no barrier";
        };
    }
}
