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
    private final Heap heap;
    private final Observer observer;
    private final boolean tracesCycles;
    private final FreeListArea area;
    private final Marker marker;
    private final Sweeper sweeper;
    private final AddressStack unreferenced = new AddressStack();
    private long freedBytes;

    RefCount(Heap heap, Observer observer, boolean tracesCycles) {
        this.heap = heap;
        this.observer = observer;
        this.tracesCycles = tracesCycles;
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
        observer.step(() -> "The count of object " + identity + " fell to zero, so it was freed. "
                + (unreferenced.isEmpty()
                        ? state()
                        : "That leaves " + unreferenced.size() + " more with no reference."));
    }

    @Override
    public int allocate(int size) {
        int address = area.allocate(size);
        if (address != Heap.NULL || !tracesCycles) {
            return address;
        }
        observer.collectionStarts(
                GcCollection.Scope.FULL, CaptionText.noHole(area, size) + " A backup trace looks for dead cycles.");
        marker.mark();
        forgetReferencesFromGarbage();
        sweeper.sweep();
        observer.collectionEnds("The trace freed " + sweeper.progress() + " that counting had kept.");
        return area.allocate(size);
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
}
