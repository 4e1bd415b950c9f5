package org.heapspy.hotspot;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.GcCollection;
import org.heapspy.model.GcCollection.Cause;
import org.heapspy.model.GcCollection.Failure;
import org.heapspy.model.GcCollection.Scope;
import org.jspecify.annotations.Nullable;

/**
 * Groups the phases that a reader finds into HotSpot's collections. Decides each collection's scope, cause and
 * failures, and when a concurrent cycle ends.
 */
public final class CollectionAssembler {
    private static final String ALLOCATION_FAILURE = "Allocation Failure";

    private final JvmFacts jvm;
    private final JvmFrameEmitter frames;
    private final Consumer<OpenCollection> ended;
    private final Set<OpenCollection> open = new LinkedHashSet<>();

    /** Every collector except ZGC runs only one concurrent cycle at a time. */
    private @Nullable OpenCollection cycle;

    /**
     * True from a CMS cycle's initial mark to the end of its sweep. A later full collection does not interrupt the
     * cycle.
     */
    private boolean cmsIsCollecting;

    private boolean nextFullIsLastResort;
    private boolean nextFullIsConcurrentFailure;
    private boolean nextDegeneratedIsFull;
    private String trigger = "";

    /** Reports each collection as it ends. */
    public CollectionAssembler(JvmFacts jvm, JvmFrameEmitter frames) {
        this.jvm = jvm;
        this.frames = frames;
        ended = this::report;
    }

    /**
     * For a reader that may have more to add to a collection that has {@code ended}, and calls {@link #report} later.
     */
    public CollectionAssembler(JvmFacts jvm, JvmFrameEmitter frames, Consumer<OpenCollection> ended) {
        this.jvm = jvm;
        this.frames = frames;
        this.ended = ended;
    }

    /** For a source whose ids say which collection a phase belongs to. */
    public void add(OpenCollection collection, GcPhase phase) {
        open.add(collection);
        if (isCycle(phase) && collection != cycle) {
            endCycle();
            cycle = collection;
        }
        describe(collection, phase);
        if (phase.kind() == GcPhase.Kind.DEGENERATED) {
            collection.builder.failures.add(Failure.CONCURRENT);
            if (nextDegeneratedIsFull) {
                describe(collection, new GcPhase(GcPhase.Kind.DEGENERATED, Scope.FULL, "", ""));
                nextDegeneratedIsFull = false;
            }
        } else if (phase.scope() == Scope.FULL) {
            addFull(collection);
        } else if (jvm.gc == Gc.CMS && collection == cycle) {
            cmsIsCollecting = true;
        }
    }

    /**
     * For a source whose phases are grouped only by their order. {@code gcId} is used if the phase starts a new
     * collection.
     */
    public OpenCollection addInOrder(long gcId, GcPhase phase) {
        OpenCollection running = cycle;
        OpenCollection collection = running != null && continues(running, phase) ? running : new OpenCollection(gcId);
        add(collection, phase);
        return collection;
    }

    /** The concurrent cycle that has started and not ended. */
    public @Nullable OpenCollection cycle() {
        return cycle;
    }

    /** Shenandoah says why it collects before the collection starts. */
    public void triggered(String reason) {
        trigger = reason.replace("Handle " + ALLOCATION_FAILURE, ALLOCATION_FAILURE);
    }

    /** Shenandoah may turn a degenerated cycle into a full collection, within the same pause and under the same name. */
    public void nextDegeneratedIsFull() {
        nextDegeneratedIsFull = true;
    }

    public void nextFullIsLastResort() {
        nextFullIsLastResort = true;
    }

    /** Counts only for CMS. G1 sends the same event for any aborted cycle, which is not a failure. */
    public void concurrentModeFailed() {
        nextFullIsConcurrentFailure = jvm.gc == Gc.CMS;
    }

    /**
     * Remembers whether CMS was in a cycle, since an interrupted sweep logs its end before the full collection ends.
     */
    public void fullCollectionStarts(OpenCollection full) {
        full.startedInCmsCycle = cmsIsCollecting;
    }

    public void sweepEnded() {
        cmsIsCollecting = false;
    }

    /**
     * Moves a young collection's figures to the full collection that replaced it. The young one is reported only if it
     * failed.
     */
    public void gaveWay(OpenCollection young, OpenCollection full) {
        young.builder.pools.forEach(full.builder.pools::putIfAbsent);
        young.builder.pools.clear();
        full.builder.cpu = young.builder.cpu;
        young.builder.cpu = GcCollection.CpuTimes.UNKNOWN;
        if (young.builder.failures.isEmpty()) {
            open.remove(young);
        }
    }

    public void end(OpenCollection collection) {
        if (collection == cycle) {
            cycle = null;
            cmsIsCollecting = false;
        }
        ended.accept(collection);
    }

    /** Does nothing between cycles. */
    public void endCycle() {
        if (cycle != null) {
            end(cycle);
        }
    }

    /** Does nothing if the collection was already reported, or has no phases. */
    public void report(OpenCollection collection) {
        if (open.remove(collection)) {
            frames.reportEnded(collection.builder);
        }
    }

    /** For the end of the input, which may come in the middle of a cycle. */
    public void reportAll() {
        cycle = null;
        cmsIsCollecting = false;
        open.stream()
                .sorted(Comparator.comparingLong(collection -> collection.builder.endMicros()))
                .toList()
                .forEach(this::report);
    }

    /** Shenandoah runs a full collection in place of a cycle, and never beside one. */
    private boolean isCycle(GcPhase phase) {
        return jvm.gc == Gc.SHENANDOAH || (jvm.gc != Gc.Z && phase.kind() != GcPhase.Kind.WHOLE_COLLECTION);
    }

    private static boolean continues(OpenCollection running, GcPhase phase) {
        return switch (phase.kind()) {
            case WHOLE_COLLECTION, DEGENERATED, CYCLE_START -> false;
            case FIRST_PAUSE -> !running.builder.hasPauses();
            case IN_CYCLE -> true;
        };
    }

    private void describe(OpenCollection collection, GcPhase phase) {
        CollectionBuilder builder = collection.builder;
        Scope scope = phase.scope();
        // A generational cycle that goes on into the old space starts as a young one.
        if (scope != null && (collection.scope == null || scope.compareTo(collection.scope) > 0)) {
            collection.scope = scope;
            builder.scope = scope;
        }
        if (!phase.name().isEmpty()) {
            builder.name = phase.name();
        }
        if (!phase.cause().isEmpty()) {
            GcCauses.set(builder, phase.cause());
        } else if (jvm.gc == Gc.SHENANDOAH && builder.causeText.isEmpty()) {
            // Only a failed allocation makes a cycle degenerate.
            GcCauses.set(builder, phase.kind() == GcPhase.Kind.DEGENERATED ? ALLOCATION_FAILURE : trigger);
            trigger = "";
        }
    }

    /** A full collection ends a CMS cycle. A G1 cycle continues, and logs its own end. */
    private void addFull(OpenCollection full) {
        full.builder.lastResort |= nextFullIsLastResort;
        nextFullIsLastResort = false;
        nextDegeneratedIsFull = false;
        if (jvm.gc == Gc.CMS) {
            boolean interrupts = cmsIsCollecting || full.startedInCmsCycle;
            if (nextFullIsConcurrentFailure || (interrupts && isJvmsOwn(full.builder.cause))) {
                full.builder.failures.add(Failure.CONCURRENT);
            }
            nextFullIsConcurrentFailure = false;
            endCycle();
        }
    }

    /**
     * A plain log omits "concurrent mode failure". An interrupted cycle is such a failure unless the program or a tool
     * asked for the collection.
     */
    private static boolean isJvmsOwn(Cause cause) {
        return cause != Cause.EXPLICIT && cause != Cause.TOOL && cause != Cause.UNKNOWN;
    }
}
