package org.heapspy.model;

/** How a field of a simulated object holds its target. The order is the recording format's. */
public enum FieldKind {
    STRONG,
    /** It keeps nothing alive, and is cleared when its target dies. */
    WEAK,
    /** An ephemeron's key, which is held weakly. The next field is its value. */
    KEY,
    /** An ephemeron's value, which is held for as long as the key is alive. */
    VALUE;

    public PointerKind pointerKind() {
        return this == STRONG ? PointerKind.STRONG : PointerKind.WEAK;
    }
}
