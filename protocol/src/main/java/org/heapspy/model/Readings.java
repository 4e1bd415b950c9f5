package org.heapspy.model;

/**
 * Figures about a safepoint for which the GCspy protocol has no fields. A number is {@link #UNKNOWN} where the source
 * does not say.
 *
 * @param name the source's name for this safepoint, if it is more specific than the event's name; or empty
 * @param cause of the collection, or empty
 * @param pauseMicros of the pause that ends here
 * @param limitBytes the size beyond which the heap may not grow
 * @param allocatedBytes since the run began
 * @param residentBytes of the whole process
 */
public record Readings(
        long gcId,
        Phase phase,
        String name,
        String cause,
        long pauseMicros,
        long usedBytes,
        long capacityBytes,
        long limitBytes,
        long allocatedBytes,
        long residentBytes) {
    public static final long UNKNOWN = -1;
    public static final Readings NONE = of(UNKNOWN, Phase.NONE, "", "");

    /** Where a safepoint lies in a collection. The order is the recording format's. */
    public enum Phase {
        NONE,
        BEFORE,
        AFTER
    }

    public static Readings of(long gcId, Phase phase, String name, String cause) {
        return new Readings(gcId, phase, name, cause, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN);
    }

    public Readings withName(String newName) {
        return new Readings(
                gcId,
                phase,
                newName,
                cause,
                pauseMicros,
                usedBytes,
                capacityBytes,
                limitBytes,
                allocatedBytes,
                residentBytes);
    }

    public Readings withPause(long micros) {
        return new Readings(
                gcId, phase, name, cause, micros, usedBytes, capacityBytes, limitBytes, allocatedBytes, residentBytes);
    }

    public Readings withUse(long used, long capacity) {
        return new Readings(
                gcId, phase, name, cause, pauseMicros, used, capacity, limitBytes, allocatedBytes, residentBytes);
    }

    public Readings withLimit(long bytes) {
        return new Readings(
                gcId, phase, name, cause, pauseMicros, usedBytes, capacityBytes, bytes, allocatedBytes, residentBytes);
    }

    public Readings withAllocated(long bytes) {
        return new Readings(
                gcId, phase, name, cause, pauseMicros, usedBytes, capacityBytes, limitBytes, bytes, residentBytes);
    }

    public Readings withResident(long bytes) {
        return new Readings(
                gcId, phase, name, cause, pauseMicros, usedBytes, capacityBytes, limitBytes, allocatedBytes, bytes);
    }
}
