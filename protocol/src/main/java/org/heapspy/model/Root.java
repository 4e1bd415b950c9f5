package org.heapspy.model;

/**
 * A reference from outside the heap.
 *
 * @param name of the variable or the thread, or empty
 * @param frame the method whose frame holds it, or empty
 * @param object {@link ObjectGraph#NONE} for a variable that is null
 */
public record Root(Kind kind, String name, String frame, int object) {
    /** The order is the recording format's. */
    public enum Kind {
        /** Of a simulated program. */
        VARIABLE,
        /** A simulated program holds it until it is first stored. */
        NEW_OBJECT,
        SYSTEM_CLASS,
        LOCAL_VARIABLE,
        THREAD,
        JNI_GLOBAL,
        JNI_LOCAL,
        NATIVE_STACK,
        MONITOR,
        /** A word on a stack that looks like a reference. */
        POSSIBLE,
        OTHER
    }

    public Root {
        name = Secrets.maskThreadName(name);
    }
}
