package org.heapspy.sim.collector;

import java.util.List;

/** The code that runs when the program writes a reference. */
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
    OFF;

    /** Those that a collector can have, its usual one first. Empty if it has no choice. */
    public static List<Barrier> of(CollectorKind collector) {
        return switch (collector) {
            case INCREMENTAL -> List.of(YUASA, DIJKSTRA, STEELE, OFF);
            case GENERATIONAL -> List.of(CARDS, REMSET, OFF);
            default -> List.of();
        };
    }
}
