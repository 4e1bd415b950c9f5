package org.heapspy.model;

/** Something missing from a snapshot that could explain an object with no path to a root. Most serious first. */
public enum Omission {
    /** Only the objects of one tile were read, and no roots. */
    OTHER_TILES,
    /** Part of the heap is cut off or unreadable, so retained sizes are uncertain too. */
    UNREAD_OBJECTS,
    /** The local variables of parked virtual threads, which JDK 21 leaves out of a dump. */
    PARKED_STACKS,
    /** The fields of each {@code java.lang.Class}, which HotSpot leaves out of a dump. */
    CLASS_FIELDS,
    /** Some of the references that a running JVM keeps outside its heap. */
    JVM_ROOTS,
    /** Roots of a runtime whose pointers were found conservatively, such as its registers and other threads' stacks. */
    RUNTIME_ROOTS
}
