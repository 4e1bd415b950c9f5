package org.heapspy.sim;

import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.heapspy.model.Bytes;
import org.heapspy.sim.collector.Collector;
import org.heapspy.sim.collector.Observer;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.workload.Mutator;
import org.heapspy.sim.workload.Workload;

/** A workload running under a collector. It keeps the simulated time, and decides where the safepoints fall. */
final class Simulation implements Mutator, Observer {
    static final String ALLOCATION = "Allocation";
    static final String GC_START = "GC start";
    static final String GC_END = "GC end";
    static final String OUT_OF_MEMORY = "Out of memory";

    private static final int ALLOCATION_SAFEPOINTS_PER_HEAP = 96;
    private static final int WORK_SAFEPOINTS_PER_HEAP = 96;
    private static final int NANOS_PER_BYTE_ALLOCATED = 250;
    private static final int NANOS_PER_BYTE_COLLECTED = 100;

    /** Is told of each safepoint, while the heap stands still. */
    interface Watcher {
        void safepoint(String event, Supplier<String> caption);
    }

    private final Heap heap;
    private final Collector collector;
    private final Workload workload;
    private final Watcher watcher;
    private final long heapBytes;
    private long allocatedBytes;
    private long workBytes;
    private long nextAllocationSafepoint;
    private long nextWorkSafepoint;
    private int objects;
    private boolean collecting;

    Simulation(SimSettings settings, Watcher watcher) {
        this.watcher = watcher;
        heapBytes = settings.heapBytes();
        heap = new Heap((int) (heapBytes / Heap.WORD_BYTES));
        collector = settings.collector().create(heap, this);
        workload = settings.workload().create(this, settings.seed(), heapBytes);
        nextAllocationSafepoint = heapBytes / ALLOCATION_SAFEPOINTS_PER_HEAP;
    }

    Heap heap() {
        return heap;
    }

    Collector collector() {
        return collector;
    }

    List<String> events() {
        return Stream.of(List.of(ALLOCATION, GC_START), collector.phases(), List.of(GC_END, OUT_OF_MEMORY))
                .flatMap(List::stream)
                .toList();
    }

    long nanos() {
        return allocatedBytes * NANOS_PER_BYTE_ALLOCATED + workBytes * NANOS_PER_BYTE_COLLECTED;
    }

    /** Brings the heap's reachability up to date. During a collection it already is. */
    void findLive() {
        if (!collecting) {
            heap.reachability().walk(heap);
        }
    }

    /** Runs for as long as it is wanted, or until memory runs out. */
    void run(BooleanSupplier wanted) {
        try {
            while (wanted.getAsBoolean()) {
                workload.advance();
            }
        } catch (HeapExhausted e) {
            watcher.safepoint(
                    OUT_OF_MEMORY,
                    () -> "Even after collecting, there is no room for an object of " + Bytes.text(e.bytes) + ".");
        }
    }

    @Override
    public void allocate(int root, int references, int dataBytes) {
        int size = Heap.HEADER_WORDS + references + (dataBytes + Heap.WORD_BYTES - 1) / Heap.WORD_BYTES;
        int address = collector.allocate(size);
        if (address == Heap.NULL) {
            throw new HeapExhausted(size * Heap.WORD_BYTES);
        }
        heap.place(address, size, references, ++objects);
        heap.setRoot(root, address);
        allocatedBytes += heap.bytesOf(address);
        if (allocatedBytes >= nextAllocationSafepoint) {
            nextAllocationSafepoint = allocatedBytes + heapBytes / ALLOCATION_SAFEPOINTS_PER_HEAP;
            watcher.safepoint(ALLOCATION, () -> "The program has allocated " + Bytes.text(allocatedBytes) + " so far.");
        }
    }

    @Override
    public boolean isNull(int root) {
        return heap.root(root) == Heap.NULL;
    }

    @Override
    public void clear(int root) {
        heap.setRoot(root, Heap.NULL);
    }

    @Override
    public void copy(int root, int source) {
        heap.setRoot(root, heap.root(source));
    }

    @Override
    public void store(int owner, int slot, int source) {
        heap.setReference(heap.root(owner), slot, heap.root(source));
    }

    @Override
    public void collectionStarts(String caption) {
        findLive();
        collecting = true;
        phaseEnds(GC_START, caption);
    }

    @Override
    public void worked(String phase, int bytes, Supplier<String> caption) {
        workBytes += bytes;
        if (workBytes >= nextWorkSafepoint) {
            collectorSafepoint(phase, caption);
        }
    }

    @Override
    public void phaseEnds(String phase, String caption) {
        collectorSafepoint(phase, () -> caption);
    }

    @Override
    public void collectionEnds(String caption) {
        collecting = false;
        phaseEnds(GC_END, caption);
    }

    private void collectorSafepoint(String event, Supplier<String> caption) {
        nextWorkSafepoint = workBytes + heapBytes / WORK_SAFEPOINTS_PER_HEAP;
        watcher.safepoint(event, caption);
    }

    private static final class HeapExhausted extends RuntimeException {
        private static final long serialVersionUID = 1;
        private final int bytes;

        HeapExhausted(int bytes) {
            this.bytes = bytes;
        }
    }
}
