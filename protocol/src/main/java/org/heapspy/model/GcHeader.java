package org.heapspy.model;

/**
 * What a collector has noted about an object. A number is {@link Readings#UNKNOWN} where it keeps none.
 *
 * @param count the reference count
 * @param forwarding the address to which the object has moved or will move
 */
public record GcHeader(
        Colour colour, Generation generation, Condition condition, long age, long count, long forwarding) {
    public static final GcHeader UNKNOWN = new GcHeader(
            Colour.WHITE, Generation.NONE, Condition.SOUND, Readings.UNKNOWN, Readings.UNKNOWN, Readings.UNKNOWN);

    // The order of each enum is the recording format's.

    /** The object's colour in tri-colour marking. */
    public enum Colour {
        /** Not reached. Every object is white between collections. */
        WHITE,
        /** Reached, and its references are still to be followed. */
        GREY,
        BLACK
    }

    public enum Generation {
        NONE,
        EDEN,
        SURVIVOR,
        OLD,
        LARGE
    }

    public enum Condition {
        SOUND,
        /** The stale copy that remains at the object's old address. */
        OLD_COPY,
        /** The object is reachable, but the collector has missed it or has left a dangling reference in it. */
        LOST
    }
}
