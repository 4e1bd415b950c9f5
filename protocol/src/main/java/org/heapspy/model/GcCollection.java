package org.heapspy.model;

import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongUnaryOperator;

/**
 * One run of a collector, from its start to its end. Collections may overlap, and come in the order of their ends. A
 * number is {@link Readings#UNKNOWN} where the source does not say. Times are those of the safepoints.
 *
 * @param name as the source words it
 * @param causeText as the source words it, or empty
 * @param pauses each stop of the application belongs to one collection, so one that ran inside another's pause has none
 * @param estimated whether the pools and the promoted bytes are counted in whole regions, and so are approximate
 * @param survivorBytesByAge from age 1 on, or empty
 * @param firstSafepoint the index of its first frame
 * @param lastSafepoint the index of its last frame
 * @param lastResort whether the VM said that it was the last attempt before an {@code OutOfMemoryError}
 * @param process the index of its {@link VmProcess}
 * @param unlisted the pauses that are not in {@code pauses}. A collection never has both listed and unlisted ones
 * @param liveBytes the live bytes that marking found in the whole heap, if the source reports them separately
 */
public record GcCollection(
        long gcId,
        Scope scope,
        String name,
        Cause cause,
        String causeText,
        long startMicros,
        long endMicros,
        long endEpochMillis,
        List<Pause> pauses,
        Set<Failure> failures,
        MemoryUse heap,
        Map<Pool, MemoryUse> pools,
        long promotedBytes,
        boolean estimated,
        CpuTimes cpu,
        List<Long> survivorBytesByAge,
        long firstSafepoint,
        long lastSafepoint,
        boolean lastResort,
        int process,
        long liveBytes,
        UnlistedPauses unlisted)
        implements Report, CollectionFields {

    // The order of each enum is the recording format's.

    public enum Scope {
        YOUNG,
        /** The young space and a part of the old. */
        MIXED,
        /** The old space or the whole heap, mostly concurrently with the program. */
        MAJOR,
        /** The whole heap in one pause. */
        FULL
    }

    public enum Cause {
        UNKNOWN,
        /** The program needed room. */
        ALLOCATION,
        HUMONGOUS_ALLOCATION,
        /** The program asked, as with {@code System.gc()}. */
        EXPLICIT,
        METASPACE,
        GC_LOCKER,
        /** The collector's own judgement, such as a threshold or a timer. */
        HEURISTIC,
        /** A heap dump, a histogram or a debugger. */
        TOOL,
        OTHER
    }

    public enum Failure {
        EVACUATION,
        PROMOTION,
        /** A concurrent collection did not finish in time, and the program had to wait for one. */
        CONCURRENT
    }

    public enum Pool {
        EDEN,
        SURVIVOR,
        /** Eden and the survivors together. */
        YOUNG,
        OLD,
        /** G1's humongous regions, or a large object space. */
        LARGE_OBJECTS,
        /** Or the permanent generation. It is no part of the heap. */
        METASPACE
    }

    /** One stop of the application. {@code safepoint} is the index of the frame at its end. */
    public record Pause(String name, long startMicros, long micros, long safepoint) {
        public static Pause endingAt(String name, long endMicros, long micros, long safepoint) {
            return new Pause(name, Math.max(0, endMicros - micros), micros, safepoint);
        }
    }

    /** Pauses of which the source gives the number and perhaps the sum, but not the length of each. */
    public record UnlistedPauses(long count, long micros) {
        public static final UnlistedPauses NONE = new UnlistedPauses(0, Readings.UNKNOWN);
    }

    /** In bytes. The capacity is measured after the collection. */
    public record MemoryUse(long before, long after, long capacity) {
        public static final MemoryUse UNKNOWN = new MemoryUse(Readings.UNKNOWN, Readings.UNKNOWN, Readings.UNKNOWN);
    }

    /** Summed over its pauses. */
    public record CpuTimes(long userMicros, long systemMicros, long realMicros) {
        public static final CpuTimes UNKNOWN = new CpuTimes(Readings.UNKNOWN, Readings.UNKNOWN, Readings.UNKNOWN);

        public CpuTimes plus(CpuTimes more) {
            return realMicros == Readings.UNKNOWN && userMicros == Readings.UNKNOWN
                    ? more
                    : new CpuTimes(
                            userMicros + more.userMicros,
                            systemMicros + more.systemMicros,
                            realMicros + more.realMicros);
        }
    }

    public GcCollection {
        pauses = List.copyOf(pauses);
        failures = failures.isEmpty() ? Set.of() : Collections.unmodifiableSet(EnumSet.copyOf(failures));
        pools = pools.isEmpty() ? Map.of() : Collections.unmodifiableMap(new EnumMap<>(pools));
        survivorBytesByAge = List.copyOf(survivorBytesByAge);
    }

    @Override
    public MemoryUse pool(Pool pool) {
        return pools.getOrDefault(pool, MemoryUse.UNKNOWN);
    }

    public GcCollection withoutPauses() {
        return placed(List.of(), LongUnaryOperator.identity(), 0, process);
    }

    /** Converts the times to another clock. The pauses keep their lengths. */
    public GcCollection withTimes(LongUnaryOperator clock) {
        return placed(pauses, clock, 0, process);
    }

    /** Converts times and safepoint indexes from those of the process to those of the whole run. */
    public GcCollection within(VmProcess owner) {
        return placed(pauses, micros -> owner.startMicros() + micros, owner.firstSafepoint(), owner.index());
    }

    private GcCollection placed(List<Pause> kept, LongUnaryOperator clock, long earlierSafepoints, int owner) {
        return new GcCollection(
                gcId,
                scope,
                name,
                cause,
                causeText,
                clock.applyAsLong(startMicros),
                clock.applyAsLong(endMicros),
                endEpochMillis,
                kept.stream()
                        .map(pause -> new Pause(
                                pause.name,
                                clock.applyAsLong(pause.startMicros),
                                pause.micros,
                                earlierSafepoints + pause.safepoint))
                        .toList(),
                failures,
                heap,
                pools,
                promotedBytes,
                estimated,
                cpu,
                survivorBytesByAge,
                earlierSafepoints + firstSafepoint,
                earlierSafepoints + lastSafepoint,
                lastResort,
                owner,
                liveBytes,
                unlisted);
    }

    @Override
    public long pauseCount() {
        return pauses.size() + unlisted.count;
    }

    @Override
    public long pauseMicros() {
        long sum = 0;
        for (Pause pause : pauses) {
            sum += pause.micros;
        }
        return pauses.isEmpty() ? unlisted.micros : sum;
    }
}
