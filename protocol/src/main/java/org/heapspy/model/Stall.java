package org.heapspy.model;

/**
 * Time for which the application, or one of its threads, waited outside a collection's pauses.
 *
 * @param thread empty if it is not known, or if all threads waited
 * @param stoppedMicros for a safepoint, the whole stop of which this wait was the start; otherwise {@link Readings#UNKNOWN}
 */
public record Stall(Kind kind, long startMicros, long micros, String thread, long stoppedMicros) implements Report {
    /** The order is the recording format's. */
    public enum Kind {
        ALLOCATION,
        RELOCATION,
        PACING,
        GC_LOCKER,
        /** The time that threads took to reach a safepoint. */
        SAFEPOINT
    }

    public Stall {
        thread = Secrets.maskThreadName(thread);
    }

    public static Stall endingAt(Kind kind, long endMicros, long micros, String thread) {
        return new Stall(kind, Math.max(0, endMicros - micros), micros, thread, Readings.UNKNOWN);
    }

    public static Stall ofSafepoint(long endMicros, long reachingMicros, long stoppedMicros) {
        return new Stall(Kind.SAFEPOINT, Math.max(0, endMicros - stoppedMicros), reachingMicros, "", stoppedMicros);
    }
}
