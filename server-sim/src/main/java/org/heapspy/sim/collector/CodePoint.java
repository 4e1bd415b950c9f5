package org.heapspy.sim.collector;

/** A point in a collector's work that corresponds to a line of its pseudocode. */
public enum CodePoint {
    PROGRAM,
    ALLOCATE,
    /** A store or a load, whatever its barrier then does. */
    WRITE,
    READ,
    /** The barriers' own work. */
    REMEMBER,
    SHADE,
    FORWARD,
    HEAL,
    START,
    START_YOUNG,
    START_MARKING,
    SHADE_ROOTS,
    BLACKEN,
    MARKED,
    KEEP,
    FREE,
    SWEPT,
    COPY_ROOTS,
    SCAN_REMEMBERED,
    SCAN_COPY,
    COPIED,
    COMPUTE_ADDRESS,
    UPDATE_REFERENCES,
    SLIDE,
    RELEASE,
    CLEAN_UP,
    STEAL,
    EVACUATE,
    COUNT_ROOTS,
    SUBTRACT,
    RESTORE,
    EPHEMERON,
    CLEAR_WEAK,
    FINALIZE
}
