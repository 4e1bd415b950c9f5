package org.heapspy.model;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Collects the fields of a {@link GcCollection} while a reader is still parsing it. */
public final class CollectionBuilder {
    public long gcId;
    public GcCollection.Scope scope;
    public String name;
    public GcCollection.Cause cause = GcCollection.Cause.UNKNOWN;
    public String causeText = "";
    public long endEpochMillis = Readings.UNKNOWN;
    public GcCollection.MemoryUse heap = GcCollection.MemoryUse.UNKNOWN;
    public long promotedBytes = Readings.UNKNOWN;
    public boolean estimated;
    public boolean lastResort;
    public long liveBytes = Readings.UNKNOWN;
    public GcCollection.UnlistedPauses unlisted = GcCollection.UnlistedPauses.NONE;
    public GcCollection.CpuTimes cpu = GcCollection.CpuTimes.UNKNOWN;
    public final Set<GcCollection.Failure> failures = EnumSet.noneOf(GcCollection.Failure.class);
    public final Map<GcCollection.Pool, GcCollection.MemoryUse> pools = new EnumMap<>(GcCollection.Pool.class);
    public final List<Long> survivorBytesByAge = new ArrayList<>();

    private final List<GcCollection.Pause> pauses = new ArrayList<>();
    private long startMicros = Long.MAX_VALUE;
    private long endMicros;
    private long firstSafepoint = Readings.UNKNOWN;
    private long lastSafepoint = Readings.UNKNOWN;

    public CollectionBuilder(long gcId, GcCollection.Scope scope, String name) {
        this.gcId = gcId;
        this.scope = scope;
        this.name = name;
    }

    /** Extends the collection's time span to include this time. */
    public void addTime(long micros) {
        startMicros = Math.min(startMicros, Math.max(0, micros));
        endMicros = Math.max(endMicros, micros);
    }

    /** Adds one of the collection's frames: its time, its index, any pause that ends there, and the heap usage. */
    public void addFrame(long safepoint, long micros, Readings readings) {
        addTime(micros);
        firstSafepoint = firstSafepoint == Readings.UNKNOWN ? safepoint : firstSafepoint;
        lastSafepoint = safepoint;
        if (readings.pauseMicros() != Readings.UNKNOWN) {
            addPause(GcCollection.Pause.endingAt(
                    readings.name().isEmpty() ? name : readings.name(), micros, readings.pauseMicros(), safepoint));
        }
        if (readings.phase() == Readings.Phase.BEFORE && heap.before() == Readings.UNKNOWN) {
            heap = new GcCollection.MemoryUse(readings.usedBytes(), heap.after(), heap.capacity());
        } else if (readings.phase() == Readings.Phase.AFTER) {
            heap = new GcCollection.MemoryUse(heap.before(), readings.usedBytes(), readings.capacityBytes());
        }
    }

    public void addPause(GcCollection.Pause pause) {
        addTime(pause.startMicros());
        pauses.add(pause);
    }

    /** Lower ages that are never set count as 0 bytes. */
    public void setSurvivorBytes(int age, long bytes) {
        while (survivorBytesByAge.size() < age) {
            survivorBytesByAge.add(0L);
        }
        survivorBytesByAge.set(age - 1, bytes);
    }

    public boolean hasFrames() {
        return lastSafepoint != Readings.UNKNOWN;
    }

    public boolean hasPauses() {
        return !pauses.isEmpty();
    }

    public long endMicros() {
        return endMicros;
    }

    /**
     * If the source gives no promoted bytes, a young collection's are taken to be the growth of the old space. This is
     * skipped after a failure, when G1 relabels whole young regions as old, garbage included.
     */
    public GcCollection build() {
        GcCollection.MemoryUse old = pools.getOrDefault(GcCollection.Pool.OLD, GcCollection.MemoryUse.UNKNOWN);
        boolean grew = scope == GcCollection.Scope.YOUNG
                && failures.isEmpty()
                && old.before() != Readings.UNKNOWN
                && old.after() >= old.before();
        return new GcCollection(
                gcId,
                scope,
                name,
                cause,
                causeText,
                Math.min(startMicros, endMicros),
                endMicros,
                endEpochMillis,
                pauses,
                failures,
                heap,
                pools,
                promotedBytes == Readings.UNKNOWN && grew ? old.after() - old.before() : promotedBytes,
                estimated,
                cpu,
                survivorBytesByAge,
                firstSafepoint,
                lastSafepoint,
                lastResort,
                0,
                liveBytes,
                unlisted);
    }

    /** Keeps the pool's usage before the collection, if that is already set. */
    public void setUseAfter(GcCollection.Pool pool, long used, long capacity) {
        long before = pools.getOrDefault(pool, GcCollection.MemoryUse.UNKNOWN).before();
        pools.put(pool, new GcCollection.MemoryUse(before, used, capacity));
    }
}
