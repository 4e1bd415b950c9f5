package org.heapspy.openj9.trace;

import static java.util.Objects.requireNonNullElse;

import java.util.HashSet;
import java.util.Set;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Stall;
import org.heapspy.openj9.GcCause;
import org.heapspy.openj9.GcEvent;
import org.heapspy.openj9.HeapShape;
import org.heapspy.openj9.HeapTotals;
import org.heapspy.openj9.Occupancy;
import org.jspecify.annotations.Nullable;

/** Emits a trace's frames, and derives its collections and stalls. A pause belongs to the last collection in it. */
final class TraceCollections {
    private final HeapTotals heap;
    private final HeapShape shape;
    private final boolean metronome;
    /** The details seen so far, which apply to the next collection that ends. */
    private final Set<GcDetail> details = new HashSet<>();

    private @Nullable CollectionBuilder inPause;
    /** The open incremental cycle: the balanced policy's global mark phase, or any Metronome cycle. */
    private @Nullable CollectionBuilder cycle;

    private int cyclePauses;
    private GcCause cause = GcCause.UNKNOWN;
    /** The usage at the end of this pause's collection. Set between the end of the collection and that of the pause. */
    private @Nullable Use useAfter;

    private GcDetail.@Nullable KickOff kickOff;
    private GcDetail.@Nullable ThreadsStopped stopped;

    private record Use(Occupancy.Amount whole, Occupancy parts) {}

    TraceCollections(HeapTotals heap, HeapShape shape, boolean metronome) {
        this.heap = heap;
        this.shape = shape;
        this.metronome = metronome;
    }

    void add(GcDetail detail) {
        if (detail instanceof GcDetail.ThreadsStopped next) {
            reportStall(Readings.UNKNOWN, Readings.UNKNOWN);
            stopped = next;
        } else if (detail instanceof GcDetail.KickOff next) {
            kickOff = next;
        } else if (detail == GcDetail.Flag.CYCLE_START) {
            endCycle();
        } else if (detail == GcDetail.Flag.CYCLE_END) {
            if (cycle != null && metronome && cyclePauses == 1 && cycle.cause == GcCollection.Cause.EXPLICIT) {
                cycle.scope = GcCollection.Scope.FULL;
            }
            endCycle();
        } else {
            details.add(detail);
        }
    }

    void add(GcEvent event, long micros, Readings readings, Occupancy.Amount whole, Occupancy parts) {
        var use = new Use(whole, parts);
        Readings.Phase phase = readings.phase();
        boolean increment = phase != Readings.Phase.NONE
                && (event == GcEvent.MARK_INCREMENT || (metronome && event == GcEvent.GLOBAL));
        CollectionBuilder collection = increment ? cycle() : collectionAt(event, phase);
        heap.add(event, micros, readings, whole, parts);
        heap.addLastFrameTo(collection);
        if (phase == Readings.Phase.BEFORE) {
            setUseBefore(collection, use);
        } else if (phase == Readings.Phase.NONE) {
            classify(collection, event);
            useAfter = use;
            setUseAfter(collection, use);
        } else {
            if (increment) {
                cyclePauses++;
                setUseAfter(collection, use);
            } else {
                endPause(collection, event, readings, use);
            }
            reportStall(micros, readings.pauseMicros());
        }
    }

    void finish() {
        endCollectionInPause();
        endCycle();
        reportStall(Readings.UNKNOWN, Readings.UNKNOWN);
    }

    private CollectionBuilder cycle() {
        if (cycle == null) {
            cycle = new CollectionBuilder(
                    Readings.UNKNOWN,
                    GcCollection.Scope.MAJOR,
                    metronome ? GcEvent.GLOBAL.title() : "Global mark phase");
            cycle.cause = GcCollection.Cause.HEURISTIC;
            cyclePauses = 0;
        }
        if (details.remove(GcDetail.Flag.SYSTEM_GC)) {
            GcCause.of(GcEvent.SYSTEM_GC).applyTo(cycle);
        }
        return cycle;
    }

    private CollectionBuilder collectionAt(GcEvent event, Readings.Phase phase) {
        Use previous = phase == Readings.Phase.NONE ? useAfter : null;
        if (phase == Readings.Phase.BEFORE || previous != null) {
            endCollectionInPause();
        }
        if (inPause == null) {
            if (phase != Readings.Phase.NONE) {
                cause = event.isReasonToPause() ? GcCause.of(event) : new GcCause(event.cause(), "");
            }
            inPause = new CollectionBuilder(Readings.UNKNOWN, scopeOf(event), event.title());
            cause.applyTo(inPause);
            if (previous != null) {
                setUseBefore(inPause, previous);
            }
        }
        return inPause;
    }

    /** Prefers the usage at the collection's end, since that at the pause's end includes the triggering allocation. */
    private void endPause(CollectionBuilder collection, GcEvent event, Readings readings, Use use) {
        if (useAfter == null && event.isReasonToPause() && readings.pauseMicros() == Readings.UNKNOWN) {
            // Only the pause's last entry survives in the trace, and it does not say what was collected.
            inPause = null;
        } else if (useAfter == null) {
            classify(collection, event);
        }
        setUseAfter(collection, requireNonNullElse(useAfter, use));
        endCollectionInPause();
        cause = GcCause.UNKNOWN;
    }

    private void classify(CollectionBuilder collection, GcEvent event) {
        collection.name = event.title();
        collection.scope = scopeOf(event);
        if (event == GcEvent.GLOBAL) {
            classifyGlobal(collection);
        }
        for (GcDetail detail : details) {
            if (detail instanceof GcDetail.Failed failed) {
                collection.failures.add(failed.failure());
            }
        }
        details.clear();
    }

    private void classifyGlobal(CollectionBuilder collection) {
        boolean halted = details.contains(GcDetail.Flag.HALTED);
        if (details.contains(GcDetail.Flag.ABORTED)) {
            cause.interrupt(collection);
        } else if (halted || kickOff != null || cause.kind() == GcCollection.Cause.HEURISTIC) {
            collection.scope = GcCollection.Scope.MAJOR;
            GcCause.of(GcEvent.CONCURRENT).applyTo(collection);
            if (halted && !details.contains(GcDetail.Flag.MARK_COMPLETE)) {
                cause.interrupt(collection);
            }
        }
        if (kickOff != null) {
            collection.addTime(kickOff.micros());
            kickOff = null;
        }
        if (cycle != null) {
            cause.interrupt(cycle);
            endCycle();
        }
    }

    /** If the collection's own entries were lost, assumes the kind of collection that such a pause usually holds. */
    private GcCollection.Scope scopeOf(GcEvent event) {
        return switch (event) {
            case SCAVENGE, PARTIAL -> GcCollection.Scope.YOUNG;
            case GLOBAL, SYSTEM_GC -> GcCollection.Scope.FULL;
            case CONCURRENT, MARK_INCREMENT, OTHER_PAUSE -> GcCollection.Scope.MAJOR;
            case ALLOCATION_FAILURE ->
                shape == HeapShape.GENERATIONS ? GcCollection.Scope.YOUNG : GcCollection.Scope.FULL;
        };
    }

    private void setUseBefore(CollectionBuilder collection, Use use) {
        if (collection.heap.before() == Readings.UNKNOWN) {
            collection.heap =
                    new GcCollection.MemoryUse(use.whole.used(), collection.heap.after(), collection.heap.capacity());
        }
        if (use.whole.used() == use.parts.whole().used()) {
            shape.setUseBefore(collection, use.parts);
        }
    }

    private void setUseAfter(CollectionBuilder collection, Use use) {
        collection.heap = new GcCollection.MemoryUse(collection.heap.before(), use.whole.used(), use.whole.total());
        if (use.whole.used() == use.parts.whole().used()) {
            shape.setUseAfter(collection, use.parts);
        }
    }

    private void endCollectionInPause() {
        if (inPause != null) {
            heap.report(inPause);
        }
        inPause = null;
        useAfter = null;
    }

    private void endCycle() {
        if (cycle != null) {
            heap.report(cycle);
        }
        cycle = null;
    }

    private void reportStall(long endMicros, long pauseMicros) {
        if (stopped != null) {
            long response = stopped.responseMicros();
            heap.report(
                    pauseMicros == Readings.UNKNOWN
                            ? Stall.endingAt(Stall.Kind.SAFEPOINT, stopped.micros(), response, "")
                            : Stall.ofVmSafepoint(endMicros, response, response + pauseMicros));
        }
        stopped = null;
    }
}
