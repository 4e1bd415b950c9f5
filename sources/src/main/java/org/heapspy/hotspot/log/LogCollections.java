package org.heapspy.hotspot.log;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.heapspy.derive.CollectionNames;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.GcCauses;
import org.heapspy.hotspot.GcPhases;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.JvmFrameEmitter;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a unified log's collections by their ids. Lines tell of one as they are read, while its frames may be held
 * back, so its end takes its turn among the frames.
 */
final class LogCollections {
    /** No more than this overlap or wait for their frames, so older ones have lost their ends. */
    private static final int MOST_OPEN = 20_000;

    private static final String CYCLE = "Concurrent cycle";

    private final JvmFacts jvm;
    private final JvmFrameEmitter frames;
    private final FrameOrder order;
    private final Runnable flushPauses;
    private final CollectionDetails details;
    private final Map<Long, Open> open = new LinkedHashMap<>();
    private final Deque<Open> ended = new ArrayDeque<>();

    /** Of CMS or Shenandoah, which have one at a time and may not log its end. */
    private @Nullable Open cycle;

    private boolean cmsIsTracing;
    private boolean lastResortIsNext;

    private static final class Open {
        final CollectionBuilder collection;
        GcCollection.@Nullable Scope scope;
        boolean named;
        /** A sweep that a full collection interrupts may log its end before that collection does. */
        boolean startedInCmsCycle;

        Open(long gcId) {
            collection = new CollectionBuilder(gcId, GcCollection.Scope.MAJOR, CYCLE);
        }
    }

    /** {@code flushPauses} has the frames made of pauses that wait for more lines. */
    LogCollections(JvmFacts jvm, JvmFrameEmitter frames, Runnable flushPauses) {
        this.flushPauses = flushPauses;
        this.jvm = jvm;
        this.frames = frames;
        order = new FrameOrder(frames, this::frameAdded);
        details = new CollectionDetails(jvm, id -> of(id).collection);
    }

    FrameOrder order() {
        return order;
    }

    /** Any line with an id that does not end a pause. */
    void read(long gcId, String message, Runnable noteTime) {
        reportEndedExcept(gcId);
        if (message.startsWith("Concurrent ") && !message.startsWith("Concurrent mode")) {
            concurrentPhase(gcId, message, noteTime);
        } else if (cmsIsTracing && message.startsWith("Pause Full")) {
            of(gcId).startedInCmsCycle = true;
        } else {
            details.read(gcId, message);
        }
    }

    /** The line that ends a pause, before its frames. */
    void pause(PauseLine pause, String cause) {
        reportEndedExcept(pause.gcId());
        Open known = of(pause.gcId());
        CollectionBuilder collection = known.collection;
        known.named = true;
        if (jvm.gc == Gc.SHENANDOAH) {
            startCycle(known);
            known.scope = GcPhases.shenandoahScope(known.scope, pause.name());
        } else if (pause.isWholeCollection()) {
            known.scope = pause.scope();
        } else if (pause.name().startsWith("y: ")) {
            known.scope = GcCollection.Scope.YOUNG;
        } else if (jvm.gc == Gc.CMS) {
            startCycle(known);
            cmsIsTracing = true;
        }
        if (pause.isWholeCollection()) {
            collection.name = pause.name();
        }
        if (collection.causeText.isEmpty()) {
            GcCauses.set(collection, cause);
        }
        if (pause.isFull()) {
            collection.lastResort |= lastResortIsNext;
            lastResortIsNext = false;
        }
        noteFailures(pause, known);
    }

    /** G1 says so before the collection has an id. */
    void nextFullIsLastResort() {
        lastResortIsNext = true;
    }

    /** ZGC names a cycle at its start and at its end. */
    void zgcCycle(long gcId, String name, String cause) {
        Open known = of(gcId);
        known.named = true;
        known.scope = name.startsWith("Minor") ? GcCollection.Scope.YOUNG : GcCollection.Scope.MAJOR;
        known.collection.name = name;
        GcCauses.set(known.collection, cause);
    }

    void timed(long gcId, long micros, long epochMillis) {
        CollectionBuilder collection = of(gcId).collection;
        collection.addTime(micros);
        collection.endEpochMillis = epochMillis;
    }

    /** Shenandoah logs Metaspace with no id, as the last thing of a cycle. */
    void metaspaceAfterCycle(String message) {
        if (cycle != null && jvm.gc == Gc.SHENANDOAH) {
            details.read(cycle.collection.gcId, message);
            endCycle();
        }
    }

    /** A young collection that gave way to a full one is a collection of its own only if it tried and failed. */
    void gaveWay(long youngId, long fullId) {
        Open young = of(youngId);
        CollectionBuilder full = of(fullId).collection;
        young.collection.pools.forEach(full.pools::putIfAbsent);
        young.collection.pools.clear();
        full.cpu = young.collection.cpu;
        young.collection.cpu = GcCollection.CpuTimes.UNKNOWN;
        young.named = !young.collection.failures.isEmpty();
    }

    /** It is reported after its frames, and after the lines that follow its last pause. */
    void end(long gcId) {
        order.then(() -> Optional.ofNullable(open.get(gcId))
                .filter(known -> !ended.contains(known))
                .ifPresent(ended::add));
    }

    void reportEnded() {
        reportEndedExcept(Readings.UNKNOWN);
    }

    /** For the end of a run, which may come in the middle of a cycle. */
    void reportAll() {
        order.abandonAll();
        reportEnded();
        cycle = null;
        cmsIsTracing = false;
        open.values().stream()
                .sorted(Comparator.comparingLong(known -> known.collection.endMicros()))
                .toList()
                .forEach(this::report);
    }

    private void concurrentPhase(long gcId, String message, Runnable noteTime) {
        boolean ends = message.endsWith("ms");
        if (jvm.gc == Gc.SHENANDOAH) {
            Open known = of(gcId);
            startCycle(known);
            known.named = true;
            known.scope = GcPhases.shenandoahScope(known.scope, message);
            noteTime.run();
        } else if (message.contains(" Cycle")) {
            Open known = of(gcId);
            known.named = true;
            known.collection.name = message.substring(0, message.indexOf("Cycle") + "Cycle".length());
            noteTime.run();
            if (ends) {
                end(gcId);
            }
        } else if (jvm.gc == Gc.CMS && ends && cycle != null && cycle.collection.gcId == gcId) {
            noteTime.run();
            cmsIsTracing &= !message.startsWith("Concurrent Sweep");
            if (message.startsWith("Concurrent Reset")) {
                endCycle();
            }
        }
    }

    private void noteFailures(PauseLine pause, Open known) {
        CollectionBuilder collection = known.collection;
        if (CollectionNames.namesEvacuationFailure(pause.name())) {
            collection.failures.add(GcCollection.Failure.EVACUATION);
        } else if (GcPhases.isDegenerated(pause.name())) {
            collection.failures.add(GcCollection.Failure.CONCURRENT);
        } else if (jvm.gc == Gc.CMS && pause.isFull()) {
            // CMS says "Concurrent mode failure" only at debug level.
            if ((cmsIsTracing || known.startedInCmsCycle)
                    && collection.cause != GcCollection.Cause.EXPLICIT
                    && collection.cause != GcCollection.Cause.TOOL) {
                collection.failures.add(GcCollection.Failure.CONCURRENT);
            }
            cmsIsTracing = false;
        }
    }

    private void startCycle(Open known) {
        if (cycle != known) {
            endCycle();
            cycle = known;
        }
    }

    private void endCycle() {
        if (cycle != null) {
            Open last = cycle;
            cycle = null;
            flushPauses.run();
            end(last.collection.gcId);
        }
    }

    private void frameAdded(Readings readings) {
        Open known = open.get(readings.gcId());
        if (known != null && !readings.name().equals(Gc.SAMPLE)) {
            frames.addLastFrameTo(known.collection);
        }
    }

    private void reportEndedExcept(long gcId) {
        while (!ended.isEmpty() && ended.getFirst().collection.gcId != gcId) {
            report(ended.removeFirst());
        }
    }

    private void report(Open known) {
        CollectionBuilder collection = known.collection;
        if (open.remove(collection.gcId, known) && known.named) {
            collection.scope = requireNonNullElse(known.scope, GcCollection.Scope.MAJOR);
            frames.reportEnded(collection);
        }
    }

    private Open of(long gcId) {
        if (open.size() >= MOST_OPEN && !open.containsKey(gcId)) {
            report(open.values().iterator().next());
        }
        return open.computeIfAbsent(gcId, Open::new);
    }
}
