package org.heapspy.sim.collector;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.heapspy.model.Bytes;
import org.heapspy.model.GcCollection;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.SemispacePair;
import org.jspecify.annotations.Nullable;

/** Cheney's copying collector: allocate in one half, and when that is full, copy what is reachable to the other. */
final class Semispace implements Collector {
    private static final Pseudocode CODE = Pseudocode.of("""
        new(size):
          move free on by size | ALLOCATE
          if that passes the end: collect
        collect:
          swap the halves; scan = free = start | START
          forward each root | COPY_ROOTS
          while scan < free:
            forward each field of scan's object
            move scan past that object | SCAN_COPY
          scan has caught up with free | COPIED
          forget the old half | RELEASE
        forward(o):
          unless o has been copied:
            copy o to free; move free on
            leave the new address in o
          answer o's new address
        """);

    private final Heap heap;
    private final Observer observer;
    private final SemispacePair halves;
    private final List<Area> areas;
    private @Nullable CheneyScan copying;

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
        collect(halves.to().name() + " has no room for " + Bytes.text(Heap.bytesIn(size)) + ".");
        return halves.to().allocate(size);
    }

    @Override
    public boolean collect(String reason) {
        halves.flip();
        var copies = new CheneyScan(heap, observer, halves.to());
        copying = copies;
        observer.collectionStarts(
                GcCollection.Scope.FULL,
                reason + " What is reachable of the " + Bytes.text(halves.from().usedBytes()) + " will be copied to "
                        + halves.to().name() + ".");
        IntUnaryOperator forward =
                object -> heap.forwarding(object) == Heap.NULL ? copies.copy(object) : heap.forwarding(object);
        heap.updateRoots(forward);
        observer.at(CodePoint.COPY_ROOTS);
        observer.phaseEnds(
                SimEvent.ROOTS,
                "Copied what the roots point to: " + copies.copied()
                        + ". An object that has been copied leaves its new address behind.");
        while (!copies.hasCaughtUp()) {
            copies.scanNext(forward);
        }
        observer.at(CodePoint.COPIED);
        observer.phaseEnds(
                SimEvent.SCAN,
                "The scan has caught up with the copying at " + Bytes.text(copies.copiedBytes()) + ", so nothing in "
                        + halves.from().name() + " is needed any more.");
        long reclaimed = halves.from().usedBytes() - copies.copiedBytes();
        halves.releaseFrom();
        copies.whiten();
        copying = null;
        observer.at(CodePoint.RELEASE);
        observer.collectionEnds(Bytes.text(copies.copiedBytes()) + " survived. " + Bytes.text(reclaimed)
                + " was reclaimed without being visited.");
        return true;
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

    @Override
    public Pseudocode pseudocode() {
        return CODE;
    }

    @Override
    public void describe(CollectorStateBuilder state) {
        if (copying == null) {
            state.pointer("free", halves.to().top());
        } else {
            copying.describe(state);
        }
    }
}
