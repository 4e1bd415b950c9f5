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
        /** A variable of a simulated program, or a root that a runtime has named. */
        VARIABLE,
        /** Holds a simulated program's new object until the object is first stored. */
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
        CLASS_FIELD,
        /** A word of a runtime's static data that looks like a pointer. */
        POSSIBLE_VARIABLE,
        /** Like {@link #POSSIBLE}, but it has its own name instead of its thread's. */
        STACK_WORD;

        /** An uncertain root counts only for the objects that no certain root reaches. */
        public boolean isCertain() {
            return this != POSSIBLE && this != CLASS_FIELD && this != STACK_WORD;
        }

        /** Whether a root's name is its own, and not its thread's. */
        public boolean isNamed() {
            return this == VARIABLE || this == POSSIBLE_VARIABLE || this == STACK_WORD;
        }
    }

    public Root {
        name = kind.isNamed() ? name : Secrets.maskThreadName(name);
    }
}
