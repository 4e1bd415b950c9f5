package org.heapspy.hotspot.legacylog;

import java.util.Map;
import org.heapspy.hotspot.CollectionAssembler;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.GcPhase;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.JvmFrameEmitter;
import org.heapspy.hotspot.OpenCollection;
import org.heapspy.hotspot.log.LogClock;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.GcCollection;
import org.heapspy.model.GcCollection.Pool;
import org.heapspy.model.GcCollection.Scope;
import org.heapspy.model.Readings;

/**
 * Turns a log's events into frames, and passes their phases to the assembler. Most of these logs have no GC ids, so
 * phases are grouped by order.
 */
final class LegacyCollections {
    private final JvmFacts jvm;
    private final JvmFrameEmitter frames;
    private final LogClock clock;
    private final PauseHeap heap;
    private final CollectionAssembler assembler;
    private boolean hasShenandoahStarts;

    LegacyCollections(JvmFacts jvm, JvmFrameEmitter frames, LogClock clock) {
        this.jvm = jvm;
        this.frames = frames;
        this.clock = clock;
        heap = new PauseHeap(jvm, frames.pictures());
        assembler = new CollectionAssembler(jvm, frames);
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

    /** Ends the open cycle, since non-generational Shenandoah logs a trigger only between cycles. */
    void triggered(String reason) {
        assembler.endCycle();
        assembler.triggered(reason);
    }

    void reportAll() {
        assembler.reportAll();
    }

    private void wholeCollection(LoggedEvent event, long start, boolean isOwnPause) {
        Scope scope = switch (event.kind) {
            case FULL -> Scope.FULL;
            case MIXED -> Scope.MIXED;
            default -> Scope.YOUNG;
        };
        OpenCollection whole =
                addPhase(event, new GcPhase(GcPhase.Kind.WHOLE_COLLECTION, scope, event.name, event.cause));
        CollectionBuilder collection = whole.builder;
        addFrames(event, event.name, start, isOwnPause, collection);
        collection.pools.putAll(PauseHeap.pools(event));
        collection.estimated = event.pools.containsKey(Pool.EDEN);
        event.bracket.survivorBytesByAge.forEach(collection::setSurvivorBytes);
        assembler.end(whole);
    }

    private void pauseOfCycle(LoggedEvent event, long start) {
        boolean isEitherMark = event.kind == LoggedEvent.Kind.EITHER_MARK;
        boolean isFirst = event.kind == LoggedEvent.Kind.INITIAL_MARK || (isEitherMark && assembler.cycle() == null);
        for (LoggedEvent young : event.inside) {
            wholeCollection(young, young.bracket.stamp.hasTime() ? microsOf(young.bracket.stamp) : start, false);
        }
        OpenCollection cycle = addPhase(event, GcPhase.of(isFirst ? GcPhase.Kind.FIRST_PAUSE : GcPhase.Kind.IN_CYCLE));
        addFrames(event, isEitherMark && !isFirst ? "Pause Remark" : event.name, start, true, cycle.builder);
        // Without details, CMS logs nothing of its sweep.
        boolean isPlainRemark = !isFirst && event.pools.isEmpty() && event.collector() == Gc.CMS;
        if (isPlainRemark || event.kind == LoggedEvent.Kind.CLEANUP) {
            assembler.end(cycle);
        }
    }

    private void phase(LoggedEvent event, long micros) {
        if (event.name.endsWith("root-region-scan-start")) {
            addPhase(event, GcPhase.of(GcPhase.Kind.CYCLE_START));
        } else if (jvm.gc == Gc.G1 && event.name.endsWith("mark-start")) {
            addPhase(event, GcPhase.of(GcPhase.Kind.IN_CYCLE));
        }
        OpenCollection cycle = assembler.cycle();
        if (cycle != null && !event.name.contains("deduplication")) {
            addTime(cycle.builder, event, micros, 0);
        }
        if (event.name.endsWith("concurrent-sweep")) {
            assembler.sweepEnded();
        } else if (event.name.endsWith("concurrent-reset") || event.name.endsWith("mark-abort")) {
            assembler.endCycle();
        }
    }

    private void shenandoah(LoggedEvent event, long start) {
        // Uncommitting belongs to no cycle, and may come minutes after the last one.
        if (event.name.startsWith("Concurrent uncommit")) {
            return;
        }
        boolean isPause = event.kind == LoggedEvent.Kind.SHENANDOAH_PAUSE;
        CollectionBuilder collection = addPhase(event, GcPhase.ofShenandoah(event.name)).builder;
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

    private OpenCollection addPhase(LoggedEvent event, GcPhase phase) {
        return assembler.addInOrder(event.bracket.stamp.gcId(), phase);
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
}
