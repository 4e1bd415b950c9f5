package org.heapspy.hotspot.legacylog;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.GcCauses;
import org.heapspy.hotspot.GcPhases;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.JvmFrameEmitter;
import org.heapspy.hotspot.log.LogClock;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.GcCollection;
import org.heapspy.model.GcCollection.Failure;
import org.heapspy.model.GcCollection.Pool;
import org.heapspy.model.GcCollection.Scope;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/** Makes frames and collections of a log's events. The pauses of a concurrent cycle go to one collection. */
final class LegacyCollections {
    private static final String CYCLE = "Concurrent cycle";

    private final JvmFacts jvm;
    private final JvmFrameEmitter frames;
    private final LogClock clock;
    private final PauseHeap heap;
    private @Nullable CollectionBuilder cycle;
    private boolean isMarking;
    private boolean hasShenandoahStarts;
    private String trigger = "";

    LegacyCollections(JvmFacts jvm, JvmFrameEmitter frames, LogClock clock) {
        this.jvm = jvm;
        this.frames = frames;
        this.clock = clock;
        heap = new PauseHeap(jvm, frames.pictures());
    }

    void add(LoggedEvent event) {
        long start = microsOf(event.bracket.stamp);
        switch (event.kind) {
            case YOUNG, MIXED, FULL -> wholeCollection(event, start, true);
            case INITIAL_MARK, REMARK, EITHER_MARK, CLEANUP -> pauseOfCycle(event, start);
            case PHASE -> phase(event, start);
            case SHENANDOAH_PAUSE, SHENANDOAH_PHASE ->
                shenandoah(event, start - (hasShenandoahStarts ? Math.max(0, event.micros) : 0));
        }
        if (!clock.isTicking()) {
            clock.micros(Stamp.NONE.clocks(), Math.max(0, event.micros));
        }
    }

    long microsOf(Stamp stamp) {
        long micros = clock.micros(stamp.clocks(), 0);
        jvm.started = jvm.started == null ? clock.started() : jvm.started;
        return micros;
    }

    /** With details, Shenandoah logs each start too, and the line with the length is then stamped at the end. */
    void shenandoahLogsStarts() {
        hasShenandoahStarts = true;
    }

    void triggered(String reason) {
        endCycle();
        trigger = reason.replace("Handle Allocation Failure", "Allocation Failure");
    }

    void endCycle() {
        if (cycle != null) {
            frames.reportEnded(cycle);
        }
        cycle = null;
        isMarking = false;
    }

    private void wholeCollection(LoggedEvent event, long start, boolean isOwnPause) {
        Scope scope = switch (event.kind) {
            case FULL -> Scope.FULL;
            case MIXED -> Scope.MIXED;
            default -> Scope.YOUNG;
        };
        var collection = new CollectionBuilder(event.bracket.stamp.gcId(), scope, event.name);
        GcCauses.set(collection, event.cause);
        if (scope == Scope.FULL && jvm.gc == Gc.CMS) {
            // Only with details does CMS say so itself.
            if (isMarking && event.pools.isEmpty() && collection.cause == GcCollection.Cause.ALLOCATION) {
                collection.failures.add(Failure.CONCURRENT);
            }
            endCycle();
        }
        addFrames(event, event.name, start, isOwnPause, collection);
        collection.pools.putAll(PauseHeap.pools(event));
        collection.estimated = event.pools.containsKey(Pool.EDEN);
        event.bracket.survivorBytesByAge.forEach(collection::setSurvivorBytes);
        frames.reportEnded(collection);
    }

    private void pauseOfCycle(LoggedEvent event, long start) {
        boolean starts = event.kind == LoggedEvent.Kind.INITIAL_MARK
                || (event.kind == LoggedEvent.Kind.EITHER_MARK && !isMarking);
        if (starts) {
            endCycle();
        }
        for (LoggedEvent young : event.inside) {
            wholeCollection(young, young.bracket.stamp.hasTime() ? microsOf(young.bracket.stamp) : start, false);
        }
        boolean isRemark = event.kind == LoggedEvent.Kind.EITHER_MARK && !starts;
        addFrames(event, isRemark ? "Pause Remark" : event.name, start, true, cycleOf(event));
        isMarking = starts;
        if (event.kind == LoggedEvent.Kind.CLEANUP) {
            endCycle();
        }
    }

    private void phase(LoggedEvent event, long micros) {
        if (event.name.endsWith("root-region-scan-start")) {
            endCycle();
        }
        if (jvm.gc == Gc.G1 && (event.name.endsWith("scan-start") || event.name.endsWith("mark-start"))) {
            cycleOf(event);
        }
        if (cycle != null && !event.name.contains("deduplication")) {
            addTime(cycle, event, micros, 0);
        }
        if (event.name.endsWith("concurrent-reset") || event.name.endsWith("mark-abort")) {
            endCycle();
        }
    }

    private void shenandoah(LoggedEvent event, long start) {
        boolean isPause = event.kind == LoggedEvent.Kind.SHENANDOAH_PAUSE;
        boolean isWhole = event.name.startsWith("Pause Full") || GcPhases.isDegenerated(event.name);
        if (cycle != null
                && cycle.hasPauses()
                && (isWhole || event.name.startsWith("Pause Init Mark") || event.name.equals("Concurrent reset"))) {
            endCycle();
        } else if (cycle == null && event.name.startsWith("Concurrent uncommit")) {
            return;
        }
        CollectionBuilder collection = cycleOf(event);
        GcCauses.set(collection, GcPhases.isDegenerated(event.name) ? "Allocation Failure" : trigger);
        collection.scope = requireNonNullElse(GcPhases.shenandoahScope(collection.scope, event.name), Scope.MAJOR);
        collection.name = isWhole ? event.name : collection.name;
        collection.pools.putAll(event.pools);
        if (isPause
                || (event.name.startsWith("Concurrent cleanup")
                        && !event.heap.equals(GcCollection.MemoryUse.UNKNOWN))) {
            addFrames(event, event.name, start, isPause, collection);
        } else {
            collection.addTime(start);
            addTime(collection, event, start, Math.max(0, event.micros));
        }
    }

    /** A pause that can free memory has a frame on either side, and any other has one at its end. */
    private void addFrames(
            LoggedEvent event, String name, long start, boolean isOwnPause, CollectionBuilder collection) {
        GcCollection.MemoryUse total = PauseHeap.total(event);
        Map<Pool, GcCollection.MemoryUse> pools = PauseHeap.pools(event);
        long length = Math.max(0, event.micros);
        boolean frees = total.before() != Readings.UNKNOWN
                && switch (event.kind) {
                    case INITIAL_MARK, REMARK, EITHER_MARK -> false;
                    default -> true;
                };
        long gcId = event.bracket.stamp.gcId();
        if (frees) {
            frames.add(
                    start,
                    Readings.of(gcId, Readings.Phase.BEFORE, name, collection.causeText)
                            .withUse(total.before(), total.capacity()),
                    heap.picture(event, pools, false));
            frames.addLastFrameTo(collection);
        }
        frames.add(
                start + length,
                Readings.of(gcId, frees ? Readings.Phase.AFTER : Readings.Phase.NONE, name, collection.causeText)
                        .withUse(total.after(), total.capacity())
                        .withPause(isOwnPause ? length : Readings.UNKNOWN),
                heap.picture(event, pools, true));
        frames.addLastFrameTo(collection);
        addTime(collection, event, start, length);
        collection.failures.addAll(event.failures);
        collection.cpu =
                event.cpu.equals(GcCollection.CpuTimes.UNKNOWN) ? collection.cpu : collection.cpu.plus(event.cpu);
    }

    private void addTime(CollectionBuilder collection, LoggedEvent event, long start, long length) {
        collection.addTime(start + length);
        long wall = event.bracket.stamp.wallMicros();
        collection.endEpochMillis = wall < 0 ? Readings.UNKNOWN : (wall + (hasShenandoahStarts ? 0 : length)) / 1000;
    }

    private CollectionBuilder cycleOf(LoggedEvent event) {
        if (cycle == null) {
            cycle = new CollectionBuilder(event.bracket.stamp.gcId(), Scope.MAJOR, CYCLE);
        }
        return cycle;
    }
}
