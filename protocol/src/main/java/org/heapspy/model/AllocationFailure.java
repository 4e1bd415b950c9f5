package org.heapspy.model;

/**
 * The VM has reported that it could not satisfy a thread's allocation.
 *
 * @param safepoint the last safepoint before the failure
 * @param process the index of its {@link VmProcess}
 */
public record AllocationFailure(Kind kind, long micros, long safepoint, int process) implements Report {
    /** What ran out. The order is the recording format's. */
    public enum Kind {
        HEAP,
        /** Metaspace, the compressed class space or the permanent generation. */
        METASPACE,
        DIRECT_BUFFERS,
        /** The system refused a thread, or other memory outside the heap. */
        NATIVE,
        /** The error does not say what ran out. */
        UNKNOWN,
        /** JNI critical sections held off the collection that would have made room. */
        GC_LOCKER
    }
}
