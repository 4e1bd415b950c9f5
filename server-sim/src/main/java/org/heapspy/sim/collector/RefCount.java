package org.heapspy.sim.collector;

import java.util.List;
import org.heapspy.model.Bytes;
import org.heapspy.model.GcCollection;
import org.heapspy.sim.heap.AddressStack;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.FreeListArea;
import org.heapspy.sim.heap.Heap;

/** Count the references to each object, and free it when the last one goes. Only a backup trace finds dead cycles. */
final class RefCount implements Collector {
    private static final String COUNTING = """
        write(field, new): | WRITE
          count(new) goes up by 1
          count(old) goes down by 1
          while some o has a count of 0:
            lower the counts of o's targets
            free o | RELEASE
        new(size):
          take the smallest hole that fits | ALLOCATE
        """;

    private final Heap heap;
    private final Observer observer;
    private final boolean tracesCycles;
    private final FreeListArea area;
    private final Marker marker;
    private final Sweeper sweeper;
    private final AddressStack unreferenced = new AddressStack();
    private final Pseudocode code;
    private long freedBytes;

    RefCount(Heap heap, Observer observer, boolean tracesCycles) {
        this.heap = heap;
        this.observer = observer;
        this.tracesCycles = tracesCycles;
        code = Pseudocode.of(
                COUNTING + (tracesCycles ? "backup trace: | START\n" + Pseudocode.MARK + Pseudocode.SWEEP : ""));
        area = new FreeListArea(heap, "Heap", Heap.BASE, heap.size());
        marker = new Marker(heap, observer);
        sweeper = new Sweeper(heap, observer, area);
    }

    @Override
    public void written(int owner, int overwritten, int target) {
        // Up before down, in case both are the same object.
        if (target != Heap.NULL) {
            heap.addToCount(target, 1);
        }
        if (overwritten != Heap.NULL) {
            decrement(overwritten);
        }
    }

    @Override
    public void afterWrite() {
        while (!unreferenced.isEmpty()) {
            release(unreferenced.pop());
        }
    }

    private void decrement(int object) {
        if (heap.addToCount(object, -1) == 0) {
            unreferenced.push(object);
        }
    }

    private void release(int object) {
        int identity = heap.identity(object);
        observer.count(Observer.Work.VISIT, object);
        freedBytes += heap.bytesOf(object);
        heap.forEachReference(object, this::decrement);
        area.free(object);
        observer.at(CodePoint.RELEASE);
        observer.step(() -> "The count of " + heap.names().object(identity) + " fell to zero, so it was freed. "
                + (unreferenced.isEmpty()
                        ? state()
                        : "That leaves "
                                + CaptionText.objects(
                                        heap, unreferenced.stream().map(heap::identity)) + " with no reference."));
    }

    @Override
    public int allocate(int size) {
        int address = area.allocate(size);
        return address == Heap.NULL && collect(CaptionText.noHole(area, size)) ? area.allocate(size) : address;
    }

    @Override
    public boolean collect(String reason) {
        if (tracesCycles) {
            observer.collectionStarts(GcCollection.Scope.FULL, reason + " A backup trace looks for dead cycles.");
            marker.mark();
            forgetReferencesFromGarbage();
            sweeper.sweep();
            observer.collectionEnds("The trace freed " + sweeper.progress() + ".");
        }
        return tracesCycles;
    }

    private void forgetReferencesFromGarbage() {
        heap.forEachObject(area, object -> {
            if (!heap.isMarked(object)) {
                heap.forEachReference(object, target -> heap.addToCount(target, -1));
            }
        });
    }

    @Override
    public List<Area> areas() {
        return List.of(area);
    }

    @Override
    public List<SimEvent> phases() {
        return tracesCycles ? List.of(SimEvent.ROOTS, SimEvent.MARK, SimEvent.SWEEP) : List.of();
    }

    @Override
    public List<Gauge> gauges(Area shown) {
        Gauge counts = new Gauge.OfObjects("Reference count", "", heap::count);
        return tracesCycles
                ? List.of(counts, new Gauge.MarkColour(), Gauge.largestHole(area))
                : List.of(counts, Gauge.largestHole(area));
    }

    @Override
    public String state() {
        return "Counting has freed " + Bytes.text(freedBytes) + " so far.";
    }

    @Override
    public Pseudocode pseudocode() {
        return code;
    }

    @Override
    public boolean countsReferences() {
        return true;
    }

    @Override
    public void describe(CollectorStateBuilder state) {
        state.objects("To be freed", unreferenced.stream(), unreferenced.size());
        if (tracesCycles) {
            marker.describe(state);
            sweeper.describe(state);
        }
        state.freeList(area);
    }
}
