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
    /** Dirties the card of an old object that is given a young one. */
    CARDS,
    /** Remembers that old object itself. */
    REMSET,
    /** Copies an object when a reference to it is loaded, and repairs the field, as ZGC does. */
    LOAD,
    /** Sends every access through the object's forwarding pointer, and copies an object before it is written. */
    BROOKS,
    /** Copies an object when a reference to it is loaded, and leaves the field as it is. */
    BAKER,
    OFF;

    /** Those that a collector can have, its usual one first. Empty if it has no choice. */
    public static List<Barrier> of(CollectorKind collector) {
        return switch (collector) {
            case INCREMENTAL -> List.of(YUASA, DIJKSTRA, STEELE, OFF);
            case GENERATIONAL -> List.of(CARDS, REMSET, OFF);
            case CONCURRENT -> List.of(LOAD, BROOKS, BAKER, OFF);
            default -> List.of();
        };
    }

    /** As it stands in a heading. */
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
