package org.heapspy.sim.collector;

import java.util.List;
import org.heapspy.model.Bytes;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.BumpArea;
import org.heapspy.sim.heap.Heap;

/** Cheney's copying collector: allocate in one half, and when that is full, copy what is reachable to the other. */
final class Semispace implements Collector {
    private static final String ROOTS = "Roots copied";
    private static final String SCAN = "Scan";

    private final Heap heap;
    private final Observer observer;
    private final List<Area> areas;
    private BumpArea to;
    private BumpArea from;

    Semispace(Heap heap, Observer observer) {
        this.heap = heap;
        this.observer = observer;
        int half = heap.size() / 2;
        to = new BumpArea(heap, "Semispace 0", Heap.BASE, half);
        from = new BumpArea(heap, "Semispace 1", Heap.BASE + half, half);
        from.setReserved(true);
        areas = List.of(to, from);
    }

    @Override
    public List<Area> areas() {
        return areas;
    }

    @Override
    public List<String> phases() {
        return List.of(ROOTS, SCAN);
    }

    @Override
    public int allocate(int size) {
        int address = to.allocate(size);
        if (address != Heap.NULL) {
            return address;
        }
        collect();
        return to.allocate(size);
    }

    private void collect() {
        flip();
        observer.collectionStarts(from.name() + " is full. What is reachable will be copied to " + to.name() + ".");
        heap.updateRoots(this::forward);
        observer.phaseEnds(ROOTS, "Copied the " + Bytes.text(to.usedBytes()) + " that the roots point to.");
        for (int scan = to.start(); scan < to.top(); scan += heap.sizeOf(scan)) {
            heap.updateReferences(scan, this::forward);
            long scanned = (long) (scan + heap.sizeOf(scan) - to.start()) * Heap.WORD_BYTES;
            observer.worked(
                    SCAN,
                    heap.bytesOf(scan),
                    () -> "Scanned " + Bytes.text(scanned) + " of the " + Bytes.text(to.usedBytes())
                            + " copied so far.");
        }
        observer.phaseEnds(
                SCAN,
                "The scan has caught up with the copying, so all that is left in " + from.name() + " is garbage.");
        long reclaimed = from.usedBytes() - to.usedBytes();
        from.release();
        from.setReserved(true);
        observer.collectionEnds(Bytes.text(to.usedBytes()) + " survived. " + Bytes.text(reclaimed)
                + " was reclaimed without being visited.");
    }

    private void flip() {
        BumpArea full = to;
        to = from;
        from = full;
        to.setReserved(false);
    }

    private int forward(int object) {
        if (heap.forwarding(object) == Heap.NULL) {
            heap.copy(object, to.allocate(heap.sizeOf(object)));
        }
        return heap.forwarding(object);
    }
}
