package org.heapspy.model;

/**
 * The strength of a reference, strongest first. A path has the strength of its weakest reference, and an object that of
 * its strongest path.
 */
public enum Strength {
    STRONG,
    SOFT,
    WEAK,
    /** The object waits for its finalizer. */
    FINAL,
    /** A phantom reference, or an object that has no path. */
    NONE
}
