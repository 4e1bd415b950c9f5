package org.heapspy.analysis.findings;

import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/**
 * Detects that a process ran out of heap, and classifies how. Most logs do not record the error. But before HotSpot and
 * OpenJ9 throw it, they immediately try a second full collection, which frees almost nothing.
 */
public final class Exhaustion {
    /** A share of the heap. Clearing a cache of soft references frees more than this. */
    private static final double ALMOST_NOTHING = 0.01;

    /** A share of the capacity. Parallel's heap is full at this level, since it keeps a survivor space empty. */
    private static final double FULL = 0.8;

    /** If the source gives no causes, two consecutive full collections may be two calls of System.gc(). */
    private static final double SURELY_FULL = 0.95;

    /** A collection that frees this share of the heap ends the crisis. */
    private static final double RELIEF = 0.1;

    /** The heap has recovered once its use falls to this share of the peak. */
    private static final double RECOVERED = 0.6;

    /** Log timestamps are whole milliseconds, and a busy machine writes them late. */
    private static final long AT_ONCE_MICROS = 10_000;

    /** The error is printed after the stack has unwound, and a collection or two may have run by then. */
    private static final int RECENT_COLLECTIONS = 6;

    public enum Course {
        /** The live set grew steadily while most of what was allocated died. */
        SLOW_GROWTH,
        /** The heap filled, and was freed again soon after the error. */
        ONE_PIECE_OF_WORK,
        /** The heap filled quickly, and the source does not show it freed. */
        SUDDEN,
        /** The heap was nearly full for a long time, and its use did not grow. */
        ALWAYS_FULL,
        /** The heap had room, but not enough for one allocation. */
        LARGE_ALLOCATION,
        /** The source has too few collections to tell. */
        UNKNOWN
    }

    /**
     * The evidence that the heap ran out.
     *
     * @param futile the number of last-resort collections that freed almost nothing
     * @param reported how often the VM itself reported the error
     * @param afterBytes the lowest heap use afterwards, or {@link Readings#UNKNOWN} if the heap did not recover
     */
    record Found(
            Course course,
            Stretch stretch,
            long futile,
            long reported,
            long peakBytes,
            long afterBytes,
            Optional<Growth> growth) {}

    private final ProcessEvidence process;
    private final Tally futile = new Tally();
    private final Tally stillFull = new Tally();
    private final Tally reported = new Tally();
    private final Tally unnamed = new Tally();
    private final long[] recentUse = new long[RECENT_COLLECTIONS];
    private @Nullable GcCollection previous;
    private long peakBytes;
    private long peakAtReport;
    private long lastCrisisMicros;
    private boolean inCrisis;
    private boolean wasFull;

    /** False while a cache of soft references, which the next collection clears, could explain the crisis. */
    private boolean isCertain;

    Exhaustion(ProcessEvidence process) {
        this.process = process;
    }

    void add(GcCollection collection) {
        recentUse[(int) (process.collections() % RECENT_COLLECTIONS)] =
                collection.heap().after();
        if (inCrisis && collection.scope() == GcCollection.Scope.FULL && isFull(collection, FULL)) {
            stillFull.add(collection);
        }
        if (!isForcedFull(collection)) {
            // Shenandoah's first attempt is a degenerated cycle.
            previous = collection.failures().contains(GcCollection.Failure.CONCURRENT) && isFull(collection, FULL)
                    ? collection
                    : previous;
            return;
        }
        GcCollection before = previous;
        previous = collection;
        boolean follows = before != null
                && collection.startMicros() - before.endMicros() <= Math.max(AT_ONCE_MICROS, 2 * before.pauseMicros());
        if (freed(collection) >= RELIEF) {
            isCertain |= inCrisis && !follows;
            inCrisis = false;
        } else if (isFutile(collection)
                && (collection.lastResort() || (before != null && follows && isLastResort(before, collection)))) {
            lastCrisisMicros = inCrisis ? lastCrisisMicros : collection.endMicros();
            inCrisis = true;
            isCertain |= collection.lastResort() || !isFull(collection, FULL);
            wasFull |= isFull(collection, FULL);
            peakBytes = Math.max(peakBytes, collection.heap().after());
            futile.add(collection);
        }
    }

    void add(AllocationFailure failure) {
        if (failure.kind() == AllocationFailure.Kind.HEAP || failure.kind() == AllocationFailure.Kind.UNKNOWN) {
            (failure.kind() == AllocationFailure.Kind.HEAP ? reported : unnamed).add(failure);
            peakAtReport = Math.max(peakAtReport, LongStream.of(recentUse).max().orElseThrow());
        }
    }

    Optional<Found> found() {
        boolean fullAtReport = process.heapBytes() > 0 && peakAtReport >= FULL * FULL * process.heapBytes();
        // An error with no message counts as a heap error only if the heap was full.
        List<Tally> signs = Stream.of(futile, reported, futile.count() > 0 || fullAtReport ? unnamed : new Tally())
                .filter(sign -> sign.count() > 0)
                .toList();
        if (signs.isEmpty()) {
            return Optional.empty();
        }
        Stretch stretch = Stream.concat(signs.stream(), Stream.of(stillFull).filter(full -> full.count() > 0))
                .map(Tally::stretch)
                .reduce(Stretch::including)
                .orElseThrow();
        long reportedCount = signs.stream().mapToLong(Tally::count).sum() - futile.count();
        long peak = Math.max(peakBytes, peakAtReport);
        long after = useAfterRecovery(stretch.fromMicros(), peak);
        var liveSet = new LiveSetGrowth(process);
        Optional<Growth> growth = liveSet.until(stretch.fromMicros()).or(() -> liveSet.until(lastCrisisMicros));
        if (growth.isPresent() && reportedCount == 0 && !isCertain && !inCrisis) {
            return Optional.empty();
        }
        growth = growth.filter(found -> outlastsTheError(found, stretch, peak));
        Course course =
                growth.isPresent() ? Course.SLOW_GROWTH : courseOf(stretch, wasFull || fullAtReport, peak, after);
        return Optional.of(new Found(
                course,
                stretch,
                futile.count(),
                reportedCount,
                peak,
                growth.map(found -> useAfterRecovery(found.last().micros(), peak))
                        .orElse(after),
                growth));
    }

    /** Whether this is a full collection that the collector needed, and not one that was requested. */
    static boolean isForced(GcCollection collection) {
        return collection.scope() == GcCollection.Scope.FULL
                && switch (collection.cause()) {
                    case UNKNOWN, ALLOCATION, HUMONGOUS_ALLOCATION, HEURISTIC, GC_LOCKER -> true;
                    case EXPLICIT, METASPACE, TOOL, OTHER -> false;
                };
    }

    private long useAfterRecovery(long micros, long peak) {
        return process.flow.afterCollections().floorFrom(micros).stream()
                .filter(least -> least <= RECOVERED * peak)
                .findFirst()
                .orElse(Readings.UNKNOWN);
    }

    /** When the error ends a task, the task's memory is freed, however slowly it grew. Leaked memory stays. */
    private boolean outlastsTheError(Growth growth, Stretch crisis, long peak) {
        long full = growth.last().micros();
        long length = growth.stretch().micros();
        return useAfterRecovery(full, peak) == Readings.UNKNOWN
                || (length >= LiveSetGrowth.BRIEF_MICROS && crisis.toMicros() - full >= length / 2);
    }

    private Course courseOf(Stretch stretch, boolean full, long peak, long after) {
        if (peak <= 0) {
            return Course.UNKNOWN;
        } else if (!full) {
            return Course.LARGE_ALLOCATION;
        } else if (after != Readings.UNKNOWN) {
            return Course.ONE_PIECE_OF_WORK;
        }
        long early = process.startMicros() + (stretch.fromMicros() - process.startMicros()) / 3;
        return process.flow.afterCollections().floorFrom(early).orElse(0) >= FULL * peak
                ? Course.ALWAYS_FULL
                : Course.SUDDEN;
    }

    /** An unknown server's collections all count as full and have no cause, so they prove nothing. */
    private boolean isForcedFull(GcCollection collection) {
        return isForced(collection)
                && collection.heap().before() != Readings.UNKNOWN
                && collection.heap().after() != Readings.UNKNOWN
                && collection.heap().capacity() > 0
                && (collection.cause() != GcCollection.Cause.UNKNOWN || !process.origin.describesItself());
    }

    /**
     * If the heap has room, two full collections with no allocation between them mean that one large allocation failed.
     */
    private boolean isLastResort(GcCollection before, GcCollection collection) {
        if (collection.cause() == GcCollection.Cause.UNKNOWN) {
            return isFull(collection, SURELY_FULL) && isFutile(before);
        }
        boolean nothingAllocated = collection.heap().before() - before.heap().after()
                < collection.heap().capacity() / 1000;
        return isFull(collection, FULL)
                ? nothingAllocated || isFutile(before)
                : nothingAllocated
                        && (collection.cause() == GcCollection.Cause.ALLOCATION
                                || collection.cause() == GcCollection.Cause.HUMONGOUS_ALLOCATION);
    }

    private boolean isFull(GcCollection collection, double share) {
        long capacity = collection.heap().capacity();
        return capacity > 0 && collection.heap().after() >= share * capacity && capacity >= FULL * process.heapBytes();
    }

    /** Logs round sizes to megabytes. In a small heap, that rounding error exceeds {@link #ALMOST_NOTHING}. */
    private boolean isFutile(GcCollection collection) {
        return freed(collection)
                <= Math.max(ALMOST_NOTHING, Math.min(2 * ALMOST_NOTHING, (double) (1 << 20) / process.heapBytes()));
    }

    /** The share of the heap that a collection freed. */
    private double freed(GcCollection collection) {
        return (double) (collection.heap().before() - collection.heap().after()) / process.heapBytes();
    }
}
