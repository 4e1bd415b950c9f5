package org.heapspy.sim;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.Bytes;
import org.heapspy.model.CollectionStage;
import org.heapspy.model.Counts;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Score;
import org.heapspy.model.TeachingAids;
import org.heapspy.sim.collector.CodePoint;
import org.heapspy.sim.collector.Collector;
import org.heapspy.sim.collector.Observer;
import org.heapspy.sim.collector.PoolUse;
import org.heapspy.sim.collector.RunEndedException;
import org.heapspy.sim.collector.SimEvent;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.homework.StudentAdapter;
import org.heapspy.sim.workload.Workload;
import org.jspecify.annotations.Nullable;

/** A program running under a collector. It decides where the safepoints fall. */
final class Simulation implements Observer {
    private static final int SAFEPOINTS_PER_HEAP = 96;

    /** Weights visits so that a pass over the whole heap takes as many steps as tracing a quarter of it. */
    private static final int VISITS_PER_TRACE = 4;

    /** Called at each safepoint, while the simulation is stopped. */
    interface SafepointListener {
        void safepoint(SimEvent event, Supplier<String> caption);
    }

    private final Setup setup;
    private final Heap heap;
    private final CostMeter meter;
    private final Collector collector;
    private final Narrator narrator;
    private final StepNotes notes = new StepNotes();
    private final Supplier<StepSize> stepSize;
    private final long batchBytes;
    private long nextBatch;
    private long bytesSinceStep;
    private int objects;
    private boolean walked;
    private boolean collecting;
    private boolean ranInCollection;
    /** The stage of the collection to report if the reachability check ends the run. */
    private CollectionStage checked = CollectionStage.INSIDE;

    private GcCollection.Scope scope = GcCollection.Scope.FULL;
    private final Set<GcCollection.Failure> failures = EnumSet.noneOf(GcCollection.Failure.class);
    private long promotedBytes = Readings.UNKNOWN;

    Simulation(Setup setup, Supplier<StepSize> stepSize, SafepointListener listener) {
        this.setup = setup;
        this.stepSize = stepSize;
        SimSettings settings = setup.settings();
        narrator = new Narrator(settings.cues(), listener);
        heap = new Heap(settings.heapBytes(), setup.names());
        meter = new CostMeter(heap);
        collector = setup.student() == null
                ? settings.collector().create(heap, this, settings.tuning())
                : new StudentAdapter(heap, this, setup.student());
        batchBytes = Math.max(1, settings.heapBytes() / SAFEPOINTS_PER_HEAP);
        nextBatch = batchBytes;
    }

    Heap heap() {
        return heap;
    }

    CostMeter meter() {
        return meter;
    }

    Collector collector() {
        return collector;
    }

    Narrator narrator() {
        return narrator;
    }

    StepNotes notes() {
        return notes;
    }

    TeachingAids.Trace trace() {
        if (!collecting || !collector.isTracing()) {
            return TeachingAids.Trace.NONE;
        }
        return scope == GcCollection.Scope.YOUNG || scope == GcCollection.Scope.MIXED
                ? TeachingAids.Trace.YOUNG
                : TeachingAids.Trace.ALL;
    }

    /** Whether showing the garbage would give away the answer to a prediction, or the result of the running trace. */
    boolean hidesGarbage() {
        return narrator.isPredictionAhead() || (heap.names().areScripted() && trace() != TeachingAids.Trace.NONE);
    }

    boolean isCollecting() {
        return collecting;
    }

    /** Empty where the heap need not be verified. */
    Optional<CollectionStage> stageAt(SimEvent event) {
        return switch (event) {
            case GC_START -> Optional.of(CollectionStage.START);
            case GC_END -> Optional.of(CollectionStage.END);
            case LOST_OBJECT -> Optional.of(collecting ? checked : CollectionStage.OUTSIDE);
            default -> Optional.empty();
        };
    }

    /** Whether the program has run since the latest collection started. */
    boolean hasRunInCollection() {
        return ranInCollection;
    }

    List<SimEvent> events() {
        return Stream.of(
                        List.of(SimEvent.ALLOCATION, SimEvent.GC_START, SimEvent.STEP, SimEvent.GC_END),
                        collector.plan().phases(),
                        List.of(SimEvent.OUT_OF_MEMORY),
                        setup.canLoseObjects() ? List.of(SimEvent.LOST_OBJECT) : List.<SimEvent>of(),
                        setup.script() != null || setup.student() != null
                                ? List.of(SimEvent.STATEMENT, SimEvent.FAULT)
                                : List.<SimEvent>of())
                .flatMap(List::stream)
                .toList();
    }

    /** A unit of work takes a microsecond of simulated time. */
    Readings readingsAt(SimEvent event) {
        Score score = meter.score();
        long id = score.collections() - 1;
        Readings readings = switch (event) {
            case GC_START -> Readings.of(id, Readings.Phase.BEFORE, "", "");
            case INCREMENT -> Readings.of(id, Readings.Phase.NONE, "", "").withPause(score.latestPause());
            case GC_END -> Readings.of(id, Readings.Phase.AFTER, "", "").withPause(score.latestPause());
            default -> Readings.NONE;
        };
        return readings.withAllocated(score.allocatedBytes());
    }

    /** Null unless a collection starts or a pause ends at this event. */
    @Nullable
    CollectionState collectionAt(SimEvent event) {
        return switch (event) {
            case GC_START, INCREMENT, GC_END ->
                new CollectionState(
                        scope,
                        Set.copyOf(failures),
                        promotedBytes,
                        new PoolUse(heap.usedBytes(), Heap.bytesIn(heap.size())),
                        collector.pools());
            default -> null;
        };
    }

    /** Recomputes reachability if the program has changed the heap. A dangling reference ends the run. */
    @Override
    public void findLive() {
        if (!walked) {
            walked = true;
            heap.reachability()
                    .walk(collecting && checked != CollectionStage.END)
                    .ifPresent(dangling -> {
                        throw RunEndedException.dangling(heap, dangling);
                    });
        }
    }

    /** Runs until {@code wanted} is false or the program ends. Returns the caption of what went wrong, if any. */
    Optional<String> run(BooleanSupplier wanted) {
        try {
            if (setup.script() != null) {
                new ScriptRunner(
                                this,
                                setup.script(),
                                requireNonNull(setup.settings().scenario()).inLesson())
                        .run(wanted);
            } else {
                Workload workload = setup.settings()
                        .workload()
                        .create(new WorkloadMutator(this), setup.settings().seed(), heap.geometry());
                while (wanted.getAsBoolean()) {
                    workload.advance();
                }
            }
            return Optional.empty();
        } catch (RunEndedException ending) {
            if (!walked) {
                walked = true;
                heap.reachability().walk(collecting);
            }
            narrator.setQuiet(false);
            narrator.safepoint(ending.event, () -> String.valueOf(ending.getMessage()));
            return Optional.of(String.valueOf(ending.getMessage()));
        }
    }

    /** Returns a new object, which nothing points to yet. */
    int allocate(int size, int references) {
        meter.programRuns();
        int address = collector.allocate(size);
        if (address == Heap.NULL) {
            findLive();
            throw RunEndedException.outOfMemory(heap, size, collector.state());
        }
        heap.place(address, size, references, ++objects);
        collector.initialise(address);
        meter.allocated(address);
        return address;
    }

    /** Emits an allocation safepoint if the workload has allocated enough since the last one. */
    void allocationEnds() {
        if (meter.allocatedBytes() >= nextBatch && isSafepointDue()) {
            notes.point = CodePoint.ALLOCATE;
            narrator.safepoint(
                    SimEvent.ALLOCATION,
                    () -> "The program has allocated " + Bytes.text(meter.allocatedBytes()) + ". " + collector.state()
                            + garbage(" is dead, and not yet reclaimed."));
        }
    }

    void programWrote() {
        walked = false;
        ranInCollection = true;
        meter.programRuns();
    }

    @Override
    public void at(CodePoint reached) {
        notes.point = reached;
    }

    @Override
    public void reachabilityChanged() {
        walked = false;
        findLive();
    }

    @Override
    public void barrier(CodePoint point, Supplier<String> sentence) {
        if (heap.names().areScripted()) {
            notes.point = point;
            notes.barriers.add(sentence.get());
        }
    }

    @Override
    public void pointOut(int... addresses) {
        notes.addresses.clear();
        IntStream.of(addresses).forEach(notes.addresses::add);
    }

    @Override
    public void promoted(long bytes) {
        promotedBytes = bytes;
    }

    @Override
    public void failed(GcCollection.Failure failure) {
        failures.add(failure);
    }

    @Override
    public void collectionStarts(GcCollection.Scope newScope, String caption) {
        scope = newScope;
        collecting = true;
        ranInCollection = false;
        checked = CollectionStage.INSIDE;
        failures.clear();
        promotedBytes = Readings.UNKNOWN;
        notes.point = switch (scope) {
            case YOUNG, MIXED -> CodePoint.START_YOUNG;
            case MAJOR ->
                collector.plan().code().positionOf(CodePoint.START_MARKING) < 0
                        ? CodePoint.START
                        : CodePoint.START_MARKING;
            case FULL -> CodePoint.START;
        };
        findLive();
        meter.collectionStarts();
        collectorSafepoint(SimEvent.GC_START, () -> caption);
    }

    @Override
    public void count(Work work, int object) {
        meter.count(work, object);
        bytesSinceStep += heap.bytesOf(object) / (work == Work.VISIT ? VISITS_PER_TRACE : 1);
    }

    @Override
    public void step(Supplier<String> caption) {
        if (stepSize.get() == StepSize.OBJECT || bytesSinceStep >= batchBytes) {
            collectorSafepoint(SimEvent.STEP, caption);
        }
        notes.clear();
    }

    @Override
    public void traceEnds(IntPredicate missed) {
        findLive();
        int lost = heap.reachability().findLost(missed);
        if (lost > 0) {
            checked = CollectionStage.MARKED;
            throw RunEndedException.lostObject(heap, lost);
        }
    }

    @Override
    public void phaseEnds(SimEvent phase, String caption) {
        collectorSafepoint(phase, () -> caption);
    }

    @Override
    public void collectionEnds(String caption) {
        if (setup.canLoseObjects()) {
            checked = CollectionStage.END;
            walked = false;
            findLive();
        }
        collecting = false;
        meter.pauseEnds();
        collectorSafepoint(SimEvent.GC_END, () -> caption + garbage(" of garbage is still in the heap."));
        meter.pauseReported();
    }

    @Override
    public void incrementEnds(Supplier<String> caption) {
        meter.pauseEnds();
        collectorSafepoint(
                SimEvent.INCREMENT,
                () -> "The program was paused for " + Counts.text(meter.score().latestPause(), "unit")
                        + " of work, and now continues. " + caption.get());
        meter.pauseReported();
    }

    /** Called after each batch of allocation. Returns whether the step size calls for a safepoint. */
    private boolean isSafepointDue() {
        long before = nextBatch / batchBytes - 1;
        long batches = meter.allocatedBytes() / batchBytes;
        int period = stepSize.get().periodOf(SimEvent.ALLOCATION);
        nextBatch = (batches + 1) * batchBytes;
        return batches / period > before / period;
    }

    private void collectorSafepoint(SimEvent event, Supplier<String> caption) {
        bytesSinceStep = 0;
        notes.writes.clear();
        if (stepSize.get().periodOf(event) > 0) {
            narrator.safepoint(event, caption);
        }
        notes.clear();
    }

    private String garbage(String predicate) {
        findLive();
        long bytes = heap.usedBytes() - heap.reachability().liveBytes();
        return bytes == 0 || hidesGarbage() ? "" : " " + Bytes.text(bytes) + predicate;
    }
}
