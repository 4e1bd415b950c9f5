package org.heapspy.sim.collector;

import java.util.List;
import org.heapspy.model.Bytes;
import org.heapspy.model.GcCollection;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.BumpArea;
import org.heapspy.sim.heap.Heap;

/** Allocate by bumping a pointer. When the heap is full, mark what is reachable and slide it to the start. */
final class MarkCompact implements Collector {
    private static final Pseudocode CODE = Pseudocode.of("""
        new(size):
          advance free by size | ALLOCATE
          if that passes the end: collect
        collect: | START
        """ + Pseudocode.MARK + Pseudocode.COMPACT);

    private final Heap heap;
    private final Observer observer;
    private final BumpArea area;
    private final Marker marker;
    private final Compactor compactor;

    MarkCompact(Heap heap, Observer observer) {
        this.heap = heap;
        this.observer = observer;
        area = new BumpArea(heap, "Heap", Heap.BASE, heap.size());
        marker = new Marker(heap, observer);
        compactor = new Compactor(heap, observer, area);
    }

    @Override
    public int allocate(int size) {
        int address = area.allocate(size);
        if (address != Heap.NULL) {
            return address;
        }
        collect("An object of " + Bytes.text(Heap.bytesIn(size)) + " does not fit in the "
                + Bytes.text(area.freeBytes()) + " left at the end of the heap.");
        return area.allocate(size);
    }

    @Override
    public boolean collect(String reason) {
        observer.collectionStarts(GcCollection.Scope.FULL, reason);
        marker.mark();
        compactor.compact();
        observer.collectionEnds(Bytes.text(heap.usedBytes()) + " survived. " + state());
        return true;
    }

    @Override
    public Plan plan() {
        return new Plan(
                List.of(area),
                CODE,
                List.of(
                        SimEvent.ROOTS,
                        SimEvent.MARK,
                        SimEvent.COMPUTE_ADDRESSES,
                        SimEvent.UPDATE_REFERENCES,
                        SimEvent.MOVE));
    }

    @Override
    public List<Gauge> gauges(Area shown) {
        return List.of(
                new Gauge.MarkColour(),
                new Gauge.OfRange(
                        "Largest hole", Gauge.BYTES, (from, to) -> to > area.top() ? (int) area.freeBytes() : 0));
    }

    @Override
    public String state() {
        long gaps = area.usedBytes() - heap.usedBytes();
        return Bytes.text(area.freeBytes()) + " is free, all in one piece."
                + (gaps > 0
                        ? " Another " + Bytes.text(gaps) + " cannot be used, since it lies before a pinned object."
                        : "");
    }

    @Override
    public void describe(CollectorStateBuilder state) {
        marker.describe(state);
        state.pointer("free", area.top());
    }
}
