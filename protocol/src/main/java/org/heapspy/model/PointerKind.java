package org.heapspy.model;

/** How a pointer holds its target. The order is that of the protocol and of the recording format. */
public enum PointerKind {
    STRONG,
    /** It keeps nothing alive, and a collector may clear it. */
    WEAK,
    /** A word that only looks like a pointer. It may point into an object, or to none, and so it is not verified. */
    POSSIBLE,
    /** A possible root that is short-lived, so it counts only for objects that no other root reaches. */
    STACK_WORD;

    public boolean isPossible() {
        return this == POSSIBLE || this == STACK_WORD;
    }
}
