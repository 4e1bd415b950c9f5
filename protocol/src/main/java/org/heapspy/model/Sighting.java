package org.heapspy.model;

/**
 * Where a followed object is at one safepoint.
 *
 * @param from its address at the sighting before
 * @param address {@link Readings#UNKNOWN} once it has died or its trail is lost
 */
public record Sighting(long safepoint, Fate fate, long from, long address) {
    public enum Fate {
        STAYED,
        MOVED,
        DIED,
        /** A full collection leaves no forwarding addresses to follow. */
        LOST_IN_FULL_COLLECTION,
        /** The collector ran between two freezes. */
        LOST_WHILE_RUNNING,
        /** The collector failed to evacuate, runs concurrently, or has overwritten the old copy. */
        LOST
    }

    public boolean isThere() {
        return fate == Fate.STAYED || fate == Fate.MOVED;
    }
}
