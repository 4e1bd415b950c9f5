package org.heapspy.analysis.findings;

import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/** Tracks how many bytes a process allocates, promotes, and still uses after collections. */
public final class Flow {
    /** After G1's marking, the old space is reclaimed only by the collections that follow. */
    private static final int COLLECTIONS_TO_RECLAIM = 3;

    /**
     * Allocation during a concurrent cycle is missed. If cycles take more than this share of the time, allocation is
     * unknown.
     */
    private static final double MOST_IN_CYCLES = 0.5;

    /**
     * A failed collection promotes an unknown amount. If more than this share of young collections fail, promotion is
     * unknown.
     */
    private static final double MOST_FAILED = 0.1;

    private final Trend afterCollections = new Trend();
    private final Trend liveSet = new Trend();
    private final Trend afterFull = new Trend();
    private final boolean isSimulated;
    private final boolean isConcurrent;
    private final WallTime inCycles = new WallTime();
    private long young;
    private long failed;
    private long samples;
    private long lastUsed = Readings.UNKNOWN;
    private long lastYoung = Readings.UNKNOWN;
    private long lastAfter = Readings.UNKNOWN;
    private long risen;
    private long risenAtFirst;
    private long risenInYoung;
    private long reportedAllocated = Readings.UNKNOWN;
    private long reportedAtFirst;
    private long allocated;
    private long promoted = Readings.UNKNOWN;
    private long paused;
    private long firstMicros = Readings.UNKNOWN;
    private long lastMicros;
    private boolean promotedIsEstimated;
    private boolean hasYoung;
    private int sinceMarking = Integer.MAX_VALUE / 2;
    private Trend.@Nullable Point lowestSinceMarking;
    private Trend.@Nullable Point latestSample;

    Flow(boolean isSimulated, boolean isConcurrent) {
        this.isSimulated = isSimulated;
        this.isConcurrent = isConcurrent;
    }

    /** Heap use after each collection. */
    public Trend afterCollections() {
        return afterCollections;
    }

    /** Heap use after each collection of the old space, which is an upper bound on the live set. */
    public Trend liveSet() {
        return liveSet;
    }

    /** The samples of the live set that come from full collections, and so include no garbage. */
    Trend afterFull() {
        return afterFull;
    }

    /**
     * The bytes allocated between the ends of the first and last collections. This misses memory that a concurrent
     * collector frees while the program allocates.
     */
    long allocatedBytes() {
        return allocated;
    }

    public boolean knowsAllocation() {
        return !afterCollections.points().isEmpty()
                && (reportedAllocated != Readings.UNKNOWN || inCycles.micros() <= MOST_IN_CYCLES * micros());
    }

    /** Promotion cannot exceed allocation, so a larger sum is not trusted. */
    public boolean knowsPromotion() {
        return promoted != Readings.UNKNOWN
                && failed <= MOST_FAILED * young
                && (promoted <= allocated || (!knowsAllocation() && !promotedIsEstimated));
    }

    long promotedBytes() {
        return promoted;
    }

    public boolean promotedIsEstimated() {
        return promotedIsEstimated;
    }

    long micros() {
        return firstMicros == Readings.UNKNOWN ? 0 : lastMicros - firstMicros;
    }

    /** The number of live set samples taken so far, including those that the trend has merged. */
    long samples() {
        return samples;
    }

    /** Returns {@link Readings#UNKNOWN} before the first sample. */
    long latestLiveBytes() {
        return latestSample == null ? Readings.UNKNOWN : latestSample.usedBytes();
    }

    void frame(long safepoint, long micros, long used, long allocatedSoFar) {
        // Reference counting frees memory without collections, so each frame is a sample until the first collection.
        if (isSimulated && firstMicros == Readings.UNKNOWN && used != Readings.UNKNOWN) {
            allocated = Math.max(0, allocatedSoFar);
            var point = new Trend.Point(safepoint, micros, used, allocated, 0, 0);
            afterCollections.add(point);
            sample(point);
        }
        reportedAllocated = allocatedSoFar;
        if (used != Readings.UNKNOWN) {
            risen += lastUsed == Readings.UNKNOWN ? 0 : Math.max(0, used - lastUsed);
            lastUsed = used;
        }
    }

    void add(GcCollection collection) {
        // Heap use can rise during a pause, through waste at the ends of the collector's buffers. That is not
        // allocation.
        if (collection.scope() != GcCollection.Scope.MAJOR && collection.heap().before() != Readings.UNKNOWN) {
            risen -= Math.max(0, collection.heap().after() - collection.heap().before());
        }
        boolean first = firstMicros == Readings.UNKNOWN;
        if (first) {
            afterCollections.clear();
            liveSet.clear();
            firstMicros = collection.endMicros();
            risenAtFirst = risen;
            reportedAtFirst = reportedAllocated;
        }
        lastMicros = Math.max(lastMicros, collection.endMicros());
        paused += first ? 0 : Math.max(0, collection.pauseMicros());
        if (isConcurrent && !first) {
            inCycles.add(
                    Math.max(firstMicros, collection.startMicros()), Math.max(firstMicros, collection.endMicros()));
        }
        long after = collection.heap().after();
        if (collection.scope() != GcCollection.Scope.MAJOR) {
            countYoung(collection, first);
        }
        allocated = reportedAllocated != Readings.UNKNOWN
                ? reportedAllocated - reportedAtFirst
                : Math.max(risenInYoung, risen - risenAtFirst);
        Trend.Point point = after == Readings.UNKNOWN
                ? null
                : new Trend.Point(
                        collection.lastSafepoint(),
                        collection.endMicros(),
                        after,
                        allocated,
                        Math.max(0, promoted),
                        paused);
        if (point != null) {
            afterCollections.add(point);
        }
        sampleLiveSet(collection, point);
        lastAfter = after;
    }

    /** CMS sweeps between pauses, which hides allocation from the heap's totals but not from the young space's. */
    private void countYoung(GcCollection collection, boolean first) {
        GcCollection.MemoryUse pool = collection.pool(GcCollection.Pool.YOUNG);
        if (pool.before() != Readings.UNKNOWN && lastYoung != Readings.UNKNOWN && !collection.estimated()) {
            risenInYoung += Math.max(0, pool.before() - lastYoung);
        }
        lastYoung = pool.after();
        hasYoung |= collection.scope() == GcCollection.Scope.YOUNG;
        if (first || collection.scope() != GcCollection.Scope.YOUNG) {
            return;
        }
        young++;
        if (collection.promotedBytes() != Readings.UNKNOWN) {
            promoted = Math.max(0, promoted) + collection.promotedBytes();
            promotedIsEstimated |= collection.estimated();
        } else if (!collection.failures().isEmpty()) {
            failed++;
        } else if (!isConcurrent && collection.heap().after() != Readings.UNKNOWN && lastAfter != Readings.UNKNOWN) {
            promoted = Math.max(0, promoted + collection.heap().after() - lastAfter);
            promotedIsEstimated = true;
        }
    }

    private void sampleLiveSet(GcCollection collection, Trend.@Nullable Point point) {
        boolean marking = collection.scope() == GcCollection.Scope.MAJOR;
        if (marking
                && !collection.failures().isEmpty()
                && collection.heap().after() >= collection.heap().before()) {
            // The cycle was aborted. The full collection that follows gives the live set.
            return;
        }
        if (point != null && collection.liveBytes() != Readings.UNKNOWN) {
            sample(point.withUse(collection.liveBytes()));
            return;
        }
        if (point != null
                && (collection.scope() == GcCollection.Scope.FULL || (marking && (!hasYoung || isSimulated)))) {
            sinceMarking = Integer.MAX_VALUE / 2;
            lowestSinceMarking = null;
            sample(point);
            if (!marking) {
                afterFull.add(point);
            }
            return;
        }
        Trend.Point lowest = lowestSinceMarking;
        if (point != null && (lowest == null || point.usedBytes() < lowest.usedBytes())) {
            lowest = point;
        }
        if (marking && sinceMarking < COLLECTIONS_TO_RECLAIM && sinceMarking > 0 && lowest != null) {
            sample(lowest);
        }
        sinceMarking = marking ? 0 : Math.min(Integer.MAX_VALUE / 2, sinceMarking + 1);
        lowestSinceMarking = marking ? point : lowest;
        if (sinceMarking == COLLECTIONS_TO_RECLAIM && lowest != null) {
            sample(lowest);
        } else if (collection.scope() == GcCollection.Scope.MIXED
                && sinceMarking > COLLECTIONS_TO_RECLAIM
                && point != null
                && !liveSet.points().isEmpty()) {
            liveSet.lowerLast(point);
        }
    }

    private void sample(Trend.Point point) {
        liveSet.add(point);
        latestSample = point;
        samples++;
    }
}
