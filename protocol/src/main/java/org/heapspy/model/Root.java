package org.heapspy.model;

import org.jspecify.annotations.Nullable;

/**
 * A reference from outside the heap.
 *
 * @param name of the variable or the thread, or empty
 * @param frame the call that holds it, if that is known
 * @param object {@link ObjectGraph#NONE} for a variable that is null
 */
public record Root(Kind kind, String name, @Nullable StackFrame frame, int object) {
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
        OTHER,
        /** It stands in for a field of a {@code java.lang.Class}, which a dump leaves out. */
        CLASS_FIELD;

        /** Any other counts only for what no certain root reaches. */
        public boolean isCertain() {
            return this != POSSIBLE && this != CLASS_FIELD;
        }
    }

    public Root {
        name = Secrets.maskThreadName(name);
    }
}
