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

    /** How far a trace has come with an object. */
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
        /** It has been copied, and this is what is left at its old place. */
        OLD_COPY,
        /** It is reachable, and the collector has missed it or has left it a dangling reference. */
        LOST
    }
}
