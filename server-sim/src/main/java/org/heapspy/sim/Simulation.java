package org.heapspy.sim;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Score;
import org.heapspy.sim.collector.Collector;
import org.heapspy.sim.collector.Observer;
import org.heapspy.sim.collector.PoolUse;
import org.heapspy.sim.collector.SimEvent;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.workload.Mutator;
import org.heapspy.sim.workload.Workload;
import org.jspecify.annotations.Nullable;

/** A workload running under a collector. It decides where the safepoints fall. */
final class Simulation implements Mutator, Observer {
    private static final int SAFEPOINTS_PER_HEAP = 96;

    /** So that a pass over the whole heap takes no more steps than a trace of a quarter of it. */
    private static final int VISITS_PER_TRACE = 4;

    /** Is told of each safepoint, while the heap stands still. */
    interface SafepointListener {
        void safepoint(SimEvent event, Supplier<String> caption);
    }

    private final SimSettings settings;
    private final Heap heap;
    private final CostMeter meter;
    private final Collector collector;
    private final Workload workload;
    private final SafepointListener listener;
    private final Supplier<StepSize> stride;
    private final long batchBytes;
    private long nextBatch;
    private long bytesSinceStep;
    private int objects;
    private boolean walked;
    private GcCollection.Scope scope = GcCollection.Scope.FULL;
    private final Set<GcCollection.Failure> failures = EnumSet.noneOf(GcCollection.Failure.class);
    private long promotedBytes = Readings.UNKNOWN;

    Simulation(SimSettings settings, Supplier<StepSize> stride, SafepointListener listener) {
        this.stride = stride;
        this.settings = settings;
        this.listener = listener;
        heap = new Heap(settings.heapBytes());
        meter = new CostMeter(heap);
        collector = settings.collector().create(heap, this, settings.tuning());
        workload = settings.workload().create(this, settings.seed(), heap.geometry());
        batchBytes = settings.heapBytes() / SAFEPOINTS_PER_HEAP;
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

    List<SimEvent> events() {
        return Stream.of(
                        List.of(SimEvent.ALLOCATION, SimEvent.GC_START, SimEvent.STEP, SimEvent.GC_END),
                        collector.phases(),
                        List.of(SimEvent.OUT_OF_MEMORY),
                        settings.tuning().barrier() ? List.<SimEvent>of() : List.of(SimEvent.LOST_OBJECT))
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

    /** Brings the heap's reachability up to date, which only the program can change. */
    void findLive() {
        if (!walked) {
            heap.reachability().walk();
            walked = true;
        }
    }

    /** Runs for as long as it is wanted, or until it comes to an ending. */
    void run(BooleanSupplier wanted) {
        try {
            while (wanted.getAsBoolean()) {
                workload.advance();
            }
        } catch (RunEndedException ending) {
            listener.safepoint(ending.event, () -> String.valueOf(ending.getMessage()));
        }
    }

    @Override
    public void allocate(int root, int references, int dataBytes) {
        int size = Heap.sizeFor(references, dataBytes);
        meter.programRuns();
        int address = collector.allocate(size);
        if (address == Heap.NULL) {
            findLive();
            throw RunEndedException.outOfMemory(heap, size, collector.state());
        }
        heap.place(address, size, references, ++objects);
        collector.initialise(address);
        meter.allocated(address);
        setRoot(root, address);
        if (meter.allocatedBytes() >= nextBatch && endsStride()) {
            listener.safepoint(
                    SimEvent.ALLOCATION,
                    () -> "The program has allocated " + Bytes.text(meter.allocatedBytes()) + ". " + collector.state()
                            + garbage(" is dead, and not yet reclaimed."));
        }
    }

    @Override
    public boolean isNull(int root) {
        return heap.root(root) == Heap.NULL;
    }

    @Override
    public void clear(int root) {
        setRoot(root, Heap.NULL);
    }

    @Override
    public void copy(int root, int source) {
        setRoot(root, heap.root(source));
    }

    @Override
    public void load(int root, int owner, int slot) {
        setRoot(root, heap.reference(heap.root(owner), slot));
    }

    @Override
    public void store(int owner, int slot, int source) {
        int overwritten = heap.reference(heap.root(owner), slot);
        heap.setReference(heap.root(owner), slot, heap.root(source));
        written(heap.root(owner), overwritten, heap.root(source));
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
        failures.clear();
        promotedBytes = Readings.UNKNOWN;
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
        if (stride.get() == StepSize.OBJECT || bytesSinceStep >= batchBytes) {
            collectorSafepoint(SimEvent.STEP, caption);
        }
    }

    @Override
    public void traceEnds() {
        findLive();
        int lost = heap.reachability().findLost();
        if (lost > 0) {
            throw RunEndedException.lostObject(heap, lost);
        }
    }

    @Override
    public void phaseEnds(SimEvent phase, String caption) {
        collectorSafepoint(phase, () -> caption);
    }

    @Override
    public void collectionEnds(String caption) {
        meter.pauseEnds();
        collectorSafepoint(SimEvent.GC_END, () -> caption + garbage(" of garbage is still in the heap."));
        meter.pauseReported();
    }

    @Override
    public void incrementEnds(Supplier<String> caption) {
        meter.pauseEnds();
        collectorSafepoint(
                SimEvent.INCREMENT,
                () -> "The program stood still for " + Counts.text(meter.score().latestPause(), "unit")
                        + " of work, and runs on. " + caption.get());
        meter.pauseReported();
    }

    private void setRoot(int root, int target) {
        int overwritten = heap.root(root);
        heap.setRoot(root, target);
        written(Heap.NULL, overwritten, target);
    }

    private void written(int owner, int overwritten, int target) {
        walked = false;
        meter.programRuns();
        collector.written(owner, overwritten, target);
    }

    /** Called when a batch has been allocated. */
    private boolean endsStride() {
        long before = nextBatch / batchBytes - 1;
        long batches = meter.allocatedBytes() / batchBytes;
        int period = stride.get().periodOf(SimEvent.ALLOCATION);
        nextBatch = (batches + 1) * batchBytes;
        return batches / period > before / period;
    }

    private void collectorSafepoint(SimEvent event, Supplier<String> caption) {
        bytesSinceStep = 0;
        if (stride.get().periodOf(event) > 0) {
            listener.safepoint(event, caption);
        }
    }

    private String garbage(String predicate) {
        findLive();
        long bytes = heap.usedBytes() - heap.reachability().liveBytes();
        return bytes == 0 ? "" : " " + Bytes.text(bytes) + predicate;
    }
}
