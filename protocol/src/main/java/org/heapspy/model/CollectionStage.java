package org.heapspy.model;

/** Where a safepoint lies in a collection, which decides what its heap must satisfy. */
public enum CollectionStage {
    OUTSIDE,
    START,
    /** The heap may be inconsistent. */
    INSIDE,
    /** Like {@link #INSIDE}, but every reachable object must have been marked. */
    MARKED,
    END
}
