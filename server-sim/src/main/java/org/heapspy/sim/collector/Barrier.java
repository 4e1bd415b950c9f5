package org.heapspy.sim.collector;

import java.util.List;

/** The code that runs when the program reads or writes a reference. */
public enum Barrier {
    /** Shades the object that a field pointed to, so all that was reachable at the start is kept. */
    YUASA("Yuasa's barrier"),
    /** Shades an object that is stored into a black one. */
    DIJKSTRA("Dijkstra's barrier"),
    /** Makes a black object grey again when a white one is stored into it. */
    STEELE("Steele's barrier"),
    /** Dirties an old object's card when a reference to a young object is stored in it. */
    CARDS("card marking"),
    /** Adds an old object to the remembered set when a reference to a young object is stored in it. */
    REMSET("remembered set"),
    /** Copies an object when a reference to it is loaded, and repairs the field, as ZGC does. */
    LOAD("self-healing load barrier"),
    /** Sends every access through the object's forwarding pointer, and copies an object before it is written. */
    BROOKS("Brooks's pointers"),
    /** Copies an object when a reference to it is loaded, and leaves the field as it is. */
    BAKER("Baker's barrier"),
    OFF("no barrier");

    private final String title;

    Barrier(String title) {
        this.title = title;
    }

    /** The barriers that a collector supports, the default first. Empty if it offers no choice. */
    public static List<Barrier> of(CollectorKind collector) {
        return switch (collector) {
            case INCREMENTAL -> List.of(YUASA, DIJKSTRA, STEELE, OFF);
            case GENERATIONAL -> List.of(CARDS, REMSET, OFF);
            case CONCURRENT -> List.of(LOAD, BROOKS, BAKER, OFF);
            default -> List.of();
        };
    }

    public String title() {
        return title;
    }
}
