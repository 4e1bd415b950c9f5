package org.heapspy.hotspot.log;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.heapspy.derive.CollectionNames;
import org.heapspy.hotspot.CollectionAssembler;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.GcPhase;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.JvmFrameEmitter;
import org.heapspy.hotspot.OpenCollection;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.GcCollection.Failure;
import org.heapspy.model.GcCollection.Scope;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/**
 * Passes a unified log's phases to the assembler, by GC id. A collection's frames may be held back after its lines are
 * read, so its report is queued among the frames.
 */
final class LogCollections {
    /**
     * At most this many collections overlap or wait for frames. Older ones are assumed to have lost their last lines.
     */
    private static final int MOST_OPEN = 20_000;

    private final JvmFacts jvm;
    private final JvmFrameEmitter frames;
    private final FrameOrder order;
    private final CollectionAssembler assembler;
    private final CollectionDetails details;
    private final Map<Long, OpenCollection> byId = new LinkedHashMap<>();
    private final Deque<OpenCollection> ended = new ArrayDeque<>();

    /** Caches the last collection looked up, since most lines belong to the same one. */
    private @Nullable OpenCollection latest;

    /** {@code flushPauses} emits the frames of pauses that are waiting for more lines. */
    LogCollections(JvmFacts jvm, JvmFrameEmitter frames, Runnable flushPauses) {
        this.jvm = jvm;
        this.frames = frames;
        order = new FrameOrder(frames, this::frameAdded);
        assembler = new CollectionAssembler(jvm, frames, cycle -> {
            // G1's cycle may end among the lines of a young pause.
            if (jvm.gc != Gc.G1) {
                flushPauses.run();
            }
            linesEnd(cycle.builder.gcId);
        });
        details = new CollectionDetails(jvm, id -> of(id).builder);
    }

    FrameOrder order() {
        return order;
    }

    /** For log lines that have no GC id. */
    CollectionAssembler assembler() {
        return assembler;
    }

    /** Any line with an id that does not end a pause. */
    void read(long gcId, String message, Runnable noteTime) {
        reportEndedExcept(gcId);
        if (message.startsWith("Concurrent ") && !message.startsWith("Concurrent mode")) {
            concurrentPhase(gcId, message, noteTime);
        } else if (message.startsWith("Pause Full")) {
            assembler.fullCollectionStarts(of(gcId));
        } else {
            details.read(gcId, message);
        }
    }

    /** The line that ends a pause, before its frames. */
    void pause(PauseLine pause, String cause) {
        reportEndedExcept(pause.gcId());
        OpenCollection collection = of(pause.gcId());
        assembler.add(collection, jvm.gc == Gc.SHENANDOAH ? GcPhase.ofShenandoah(pause.name()) : pause.phase(cause));
        if (CollectionNames.namesEvacuationFailure(pause.name())) {
            collection.builder.failures.add(Failure.EVACUATION);
        }
    }

    /** ZGC names a cycle at its start and at its end. */
    void zgcCycle(long gcId, String name, String cause) {
        Scope scope = name.startsWith("Minor") ? Scope.YOUNG : Scope.MAJOR;
        assembler.add(of(gcId), new GcPhase(GcPhase.Kind.IN_CYCLE, scope, name, cause));
    }

    String causeOf(long gcId) {
        return of(gcId).builder.causeText;
    }

    void timed(long gcId, long micros, long epochMillis) {
        CollectionBuilder collection = of(gcId).builder;
        collection.addTime(micros);
        collection.endEpochMillis = epochMillis;
    }

    /** Shenandoah logs Metaspace with no id, as the last thing of a cycle. */
    void metaspaceAfterCycle(String message) {
        OpenCollection cycle = assembler.cycle();
        if (cycle != null) {
            details.read(cycle.builder.gcId, message);
            assembler.endCycle();
        }
    }

    void gaveWay(long youngId, long fullId) {
        assembler.gaveWay(of(youngId), of(fullId));
    }

    /** Marks a collection as ended. It is reported after its frames, and after the lines that follow its last pause. */
    void linesEnd(long gcId) {
        order.then(() -> {
            OpenCollection collection = byId.get(gcId);
            if (collection != null && !ended.contains(collection)) {
                ended.add(collection);
            }
        });
    }

    void reportEnded() {
        reportEndedExcept(Readings.UNKNOWN);
    }

    void reportAll() {
        order.abandonAll();
        reportEnded();
        assembler.reportAll();
        byId.clear();
        latest = null;
    }

    private void concurrentPhase(long gcId, String message, Runnable noteTime) {
        boolean ends = message.endsWith("ms");
        if (jvm.gc == Gc.SHENANDOAH) {
            assembler.add(of(gcId), GcPhase.ofShenandoah(message));
            noteTime.run();
        } else if (message.contains(" Cycle")) {
            String name = message.substring(0, message.indexOf("Cycle") + "Cycle".length());
            assembler.add(of(gcId), new GcPhase(GcPhase.Kind.IN_CYCLE, null, name, ""));
            noteTime.run();
            if (ends) {
                assembler.endCycle();
            }
        } else if (jvm.gc == Gc.CMS && ends && isRunningCycle(gcId)) {
            noteTime.run();
            if (message.startsWith("Concurrent Sweep")) {
                assembler.sweepEnded();
            } else if (message.startsWith("Concurrent Reset")) {
                assembler.endCycle();
            }
        }
    }

    private boolean isRunningCycle(long gcId) {
        OpenCollection cycle = assembler.cycle();
        return cycle != null && cycle.builder.gcId == gcId;
    }

    private void frameAdded(Readings readings) {
        OpenCollection collection = byId.get(readings.gcId());
        if (collection != null && !readings.name().equals(Gc.SAMPLE)) {
            frames.addLastFrameTo(collection.builder);
        }
    }

    private void reportEndedExcept(long gcId) {
        while (!ended.isEmpty() && ended.getFirst().builder.gcId != gcId) {
            report(ended.removeFirst());
        }
    }

    private void report(OpenCollection collection) {
        byId.remove(collection.builder.gcId, collection);
        latest = null;
        assembler.report(collection);
    }

    private OpenCollection of(long gcId) {
        if (latest != null && latest.builder.gcId == gcId) {
            return latest;
        }
        if (byId.size() >= MOST_OPEN && !byId.containsKey(gcId)) {
            report(byId.values().iterator().next());
        }
        latest = byId.computeIfAbsent(gcId, OpenCollection::new);
        return latest;
    }
}
