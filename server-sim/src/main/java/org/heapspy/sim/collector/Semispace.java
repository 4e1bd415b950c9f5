package org.heapspy.sim.collector;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.heapspy.model.Bytes;
import org.heapspy.model.GcCollection;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.SemispacePair;

/** Cheney's copying collector: allocate in one half, and when that is full, copy what is reachable to the other. */
final class Semispace implements Collector {
    private final Heap heap;
    private final Observer observer;
    private final SemispacePair halves;
    private final List<Area> areas;

    Semispace(Heap heap, Observer observer) {
        this.heap = heap;
        this.observer = observer;
        halves = new SemispacePair(heap, "Semispace", Heap.BASE, heap.size() / 2);
        areas = List.of(halves.to(), halves.from());
    }

    @Override
    public int allocate(int size) {
        int address = halves.to().allocate(size);
        if (address != Heap.NULL) {
            return address;
        }
        collect();
        return halves.to().allocate(size);
    }

    private void collect() {
        halves.flip();
        observer.collectionStarts(
                GcCollection.Scope.FULL,
                halves.from().name() + " is full, with "
                        + Bytes.text(halves.from().usedBytes()) + ". What is reachable will be copied to "
                        + halves.to().name() + ".");
        var copies = new CheneyScan(heap, observer, halves.to());
        IntUnaryOperator forward =
                object -> heap.forwarding(object) == Heap.NULL ? copies.copy(object) : heap.forwarding(object);

        heap.updateRoots(forward);
        observer.phaseEnds(
                SimEvent.ROOTS,
                "Copied the " + Bytes.text(copies.copiedBytes())
                        + " that the roots point to. Each old object forwards to its copy.");

        while (!copies.hasCaughtUp()) {
            copies.scanNext(forward);
        }
        observer.phaseEnds(
                SimEvent.SCAN,
                "The scan has caught up with the copying at " + Bytes.text(copies.copiedBytes()) + ", so nothing in "
                        + halves.from().name() + " is needed any more.");

        long reclaimed = halves.from().usedBytes() - copies.copiedBytes();
        halves.releaseFrom();
        copies.whiten();
        observer.collectionEnds(Bytes.text(copies.copiedBytes()) + " survived. " + Bytes.text(reclaimed)
                + " was reclaimed without being visited.");
    }

    @Override
    public List<Area> areas() {
        return areas;
    }

    @Override
    public List<SimEvent> phases() {
        return List.of(SimEvent.ROOTS, SimEvent.SCAN);
    }

    @Override
    public List<Gauge> gauges(Area area) {
        return List.of(new Gauge.MarkColour());
    }

    @Override
    public String state() {
        return CaptionText.left(halves.to()) + " The other half waits for the next collection.";
    }
}
