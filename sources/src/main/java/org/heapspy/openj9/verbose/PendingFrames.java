package org.heapspy.openj9.verbose;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Stall;
import org.heapspy.model.Vm;
import org.heapspy.openj9.GcEvent;
import org.heapspy.openj9.HeapShape;
import org.heapspy.openj9.HeapTotals;
import org.heapspy.openj9.Occupancy;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/** Holds back the frames and collections of a pause until its length is known, and then passes them on. */
final class PendingFrames {
    static final String FORMAT = "openj9-verbosegc";
    private static final int MAX_HELD = 64;
    private static final int MAX_EARLY = 100_000;

    final Map<String, String> facts = new LinkedHashMap<>(Map.of("VM", Run.NOT_STORED));
    long limitBytes;
    long memoryBytes;

    private final Sink sink;
    private final List<HeldFrame> held = new ArrayList<>();
    private final Set<CollectionBuilder> ended = new LinkedHashSet<>();
    /** Output deferred until the first heap figures arrive, since only they show which spaces the heap has. */
    private final List<Consumer<HeapTotals>> early = new ArrayList<>();

    private boolean hasEarlyFrames;
    private @Nullable HeapTotals heap;
    private int malformed;

    private record HeldFrame(
            GcEvent event, long micros, Readings readings, MemoryReport memory, CollectionBuilder collection) {}

    PendingFrames(Sink sink) {
        this.sink = sink;
    }

    void add(GcEvent event, long micros, Readings readings, MemoryReport memory, CollectionBuilder collection) {
        if (!memory.isValid()) {
            malformed++;
            return;
        } else if (held.size() == MAX_HELD) {
            release(Readings.UNKNOWN);
        }
        held.add(new HeldFrame(event, micros, readings, memory, collection));
    }

    boolean isEmpty() {
        return held.isEmpty();
    }

    void addWithoutFigures(GcEvent event, long micros, Readings readings, CollectionBuilder collection) {
        hasEarlyFrames = true;
        emit(totals -> {
            totals.addWithoutFigures(event, micros, readings);
            totals.addLastFrameTo(collection);
        });
    }

    /** Ends a collection, which is reported after its frames have been emitted. */
    void end(CollectionBuilder collection) {
        ended.add(collection);
        if (ended.size() > MAX_HELD) {
            release(Readings.UNKNOWN);
        }
    }

    void report(Stall stall) {
        emit(totals -> totals.report(stall));
    }

    void reportFailure(AllocationFailure.Kind kind) {
        emit(totals -> totals.reportFailure(kind));
    }

    private void emit(Consumer<HeapTotals> output) {
        early.add(output);
        if (heap != null || early.size() == MAX_EARLY) {
            beginRun(HeapShape.WHOLE, Occupancy.ofWhole(Occupancy.Amount.NONE));
        }
    }

    private HeapTotals beginRun(HeapShape shape, @Nullable Occupancy first) {
        if (heap == null) {
            heap = new HeapTotals(
                    sink,
                    FORMAT,
                    facts,
                    limitBytes,
                    shape,
                    first,
                    List.of(GcEvent.values()),
                    RunTraits.of(RunTraits.Origin.OPENJ9)
                            .on(new Vm(Vm.Collector.UNKNOWN, 0, 0, memoryBytes, Map.of())));
        }
        for (Consumer<HeapTotals> output : early) {
            output.accept(heap);
        }
        early.clear();
        return heap;
    }

    /** Emits the held frames. If the length of the whole pause is unknown, each collection keeps its own duration. */
    void release(long pauseMicros) {
        for (int at = 0; at < held.size(); at++) {
            HeldFrame frame = held.get(at);
            long pause = at == held.size() - 1 ? pauseMicros : Readings.UNKNOWN;
            HeapTotals totals =
                    release(frame, pauseMicros == Readings.UNKNOWN ? frame.readings : frame.readings.withPause(pause));
            boolean isLast =
                    held.subList(at + 1, held.size()).stream().noneMatch(later -> later.collection == frame.collection);
            if (isLast && ended.removeIf(each -> each == frame.collection)) {
                totals.report(frame.collection);
            }
        }
        held.clear();
        ended.forEach(collection -> emit(totals -> totals.report(collection)));
        ended.clear();
    }

    private HeapTotals release(HeldFrame frame, Readings readings) {
        Occupancy parts = frame.memory.occupancy();
        HeapShape shape = frame.memory.shape();
        HeapTotals totals = beginRun(shape, parts);
        totals.add(frame.event, frame.micros, readings, parts.whole(), parts);
        totals.addLastFrameTo(frame.collection);
        if (readings.phase() == Readings.Phase.BEFORE) {
            shape.setUseBefore(frame.collection, parts);
        } else {
            shape.setUseAfter(frame.collection, parts);
        }
        return totals;
    }

    void finish(boolean withinSafepoint) {
        release(Readings.UNKNOWN);
        if (hasEarlyFrames) {
            beginRun(HeapShape.WHOLE, Occupancy.ofWhole(Occupancy.Amount.NONE));
        } else if (heap == null) {
            beginRun(HeapShape.WHOLE, null);
            sink.warning(Warning.of(Warning.Kind.VERBOSE_GC_WITHOUT_COLLECTIONS));
        }
        if (withinSafepoint) {
            sink.warning(Warning.of(Warning.Kind.LOG_ENDS_IN_COLLECTION));
        }
        if (malformed > 0) {
            sink.warning(Warning.of(Warning.Kind.VERBOSE_GC_REPORTS_DAMAGED).counting(malformed));
        }
    }
}
