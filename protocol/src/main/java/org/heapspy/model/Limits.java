package org.heapspy.model;

/** The largest things that heapspy reads. Readers check them before they allocate. */
public final class Limits {
    public static final int TILES = 1 << 24;
    public static final int SPACES = 256;
    public static final int STREAMS = 256;
    public static final int EVENTS = 256;
    public static final int SUMMARY_VALUES = 1 << 16;
    public static final int TEXT_BYTES = 1 << 20;
    public static final int MESSAGE_BYTES = 1 << 30;

    /** The most objects in one snapshot. An object's index must fit an {@code int}. */
    public static final int OBJECTS = 2_000_000_000;

    /** This limit and the next two apply to one safepoint of a runtime that lists its own objects. */
    public static final int RUNTIME_OBJECTS = 1 << 24;

    public static final int RUNTIME_POINTERS = 1 << 26;
    public static final int RUNTIME_ROOTS = 1 << 20;
    /** The most class and field names in a whole run. */
    public static final int RUNTIME_NAMES = 1 << 20;

    private Limits() {}
}
