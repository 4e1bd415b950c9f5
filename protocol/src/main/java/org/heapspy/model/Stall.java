package org.heapspy.model;

/**
 * Time for which the application, or one of its threads, waited outside a collection's pauses.
 *
 * @param thread empty if it is not known, or if all threads waited
 * @param stoppedMicros for a VM safepoint, the length of the whole pause that began with this wait; otherwise
 *     {@link Readings#UNKNOWN}
 * @param process the index of its {@link VmProcess}
 */
public record Stall(Kind kind, long startMicros, long micros, String thread, long stoppedMicros, int process)
        implements Report, StallFields {
    /** The order is the recording format's. */
    public enum Kind {
        ALLOCATION,
        RELOCATION,
        PACING,
        GC_LOCKER,
        /** The time that threads took to reach a VM safepoint. */
        SAFEPOINT
    }

    /** A stall in the source's first process. */
    public Stall(Kind kind, long startMicros, long micros, String thread, long stoppedMicros) {
        this(kind, startMicros, micros, thread, stoppedMicros, 0);
    }

    /** When its threads ran again, or its start if that is not known. */
    public long endMicros() {
        return startMicros + Math.max(0, Math.max(micros, stoppedMicros));
    }

    public Stall {
        thread = Secrets.maskThreadName(thread);
    }

    public static Stall endingAt(Kind kind, long endMicros, long micros, String thread) {
        return new Stall(kind, Math.max(0, endMicros - micros), micros, thread, Readings.UNKNOWN);
    }

    public static Stall ofVmSafepoint(long endMicros, long reachingMicros, long stoppedMicros) {
        return new Stall(Kind.SAFEPOINT, Math.max(0, endMicros - stoppedMicros), reachingMicros, "", stoppedMicros);
    }
}
