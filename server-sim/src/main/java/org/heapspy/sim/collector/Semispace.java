package org.heapspy.sim.collector;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.heapspy.model.Bytes;
import org.heapspy.model.GcCollection;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.SemispacePair;
import org.jspecify.annotations.Nullable;

/** Cheney's copying collector: allocate in one half, and when that is full, copy what is reachable to the other. */
final class Semispace implements Collector, WeakReferences.Trace {
    private static final Pseudocode CODE = Pseudocode.of("""
        new(size):
          advance free by size | ALLOCATE
          if that passes the end: collect
        collect:
          swap fromspace and tospace | START
          scan = free = start of tospace
          forward each root | COPY_ROOTS
          while scan < free:
            forward each field of scan's object
            move scan past that object | SCAN_COPY
          scan has caught up with free | COPIED
          forget fromspace | RELEASE
        forward(o):
          unless o has been copied:
            copy o to free; advance free
            leave the new address in o
          return o's new address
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
        collect("Tospace has no room for " + Bytes.text(Heap.bytesIn(size)) + ".");
        return halves.to().allocate(size);
    }

    @Override
    public boolean collect(String reason) {
        halves.flip();
        var copies = new CheneyScan(heap, observer, halves.to(), "tospace");
        copying = copies;
        observer.collectionStarts(
                GcCollection.Scope.FULL,
                reason + " The halves swap roles. What is reachable of the "
                        + Bytes.text(halves.from().usedBytes()) + " in fromspace will be copied to tospace.");
        heap.updateRoots(this::reach);
        observer.at(CodePoint.COPY_ROOTS);
        observer.phaseEnds(
                SimEvent.ROOTS,
                "Copied what the roots point to: " + copies.copied()
                        + ". An object that has been copied leaves its new address behind.");
        drain();
        new WeakReferences(heap, observer).process(this);
        observer.at(CodePoint.COPIED);
        observer.phaseEnds(
                SimEvent.SCAN,
                "The scan has caught up with the copying at " + Bytes.text(copies.copiedBytes())
                        + ", so nothing in fromspace is needed any more.");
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
    public boolean hasReached(int object) {
        return halves.to().contains(object) || heap.isOldCopy(object);
    }

    @Override
    public int reach(int object) {
        return hasReached(object)
                ? heap.current(object)
                : requireNonNull(copying).copy(object);
    }

    @Override
    public void drain() {
        CheneyScan copies = requireNonNull(copying);
        while (!copies.hasCaughtUp()) {
            copies.scanNext(this::reach);
        }
    }

    @Override
    public String roleOf(Area half) {
        return halves.roleOf(half);
    }

    @Override
    public Plan plan() {
        return new Plan(areas, CODE, List.of(SimEvent.ROOTS, SimEvent.SCAN));
    }

    @Override
    public List<Gauge> gauges(Area area) {
        return List.of(new Gauge.MarkColour());
    }

    @Override
    public String state() {
        return "Tospace has " + Bytes.text(halves.to().freeBytes()) + " left. Fromspace waits for the next collection.";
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
