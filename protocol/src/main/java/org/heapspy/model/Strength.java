package org.heapspy.model;

/** How firmly a reference holds, strongest first. A path is as strong as its weakest reference, and an object as its strongest path. */
public enum Strength {
    STRONG,
    SOFT,
    WEAK,
    /** The object waits for its finalizer. */
    FINAL,
    /** A phantom reference, or an object that has no path. */
    NONE
}
