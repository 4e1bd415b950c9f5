package org.heapspy.sim.collector;

import java.util.BitSet;
import java.util.stream.IntStream;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.RegionArea;

/** Empties a set of regions, an object at a time, and then updates the references to them. The program runs in between. */
final class Relocation {
    private final Heap heap;
    private final Observer observer;
    private final RegionArea area;
    private final BitSet regions;

    /** The live objects in those regions that have not been copied yet. */
    private final BitSet toCopy;

    private int cursor;
    private long copiedBytes;

    Relocation(Heap heap, Observer observer, RegionArea area, BitSet regions, BitSet toCopy) {
        this.heap = heap;
        this.observer = observer;
        this.area = area;
        this.regions = regions;
        this.toCopy = toCopy;
        cursor = area.start();
        regions.stream().forEach(area::retire);
    }

    boolean collects(int region) {
        return regions.get(region);
    }

    boolean isCopying() {
        return !toCopy.isEmpty();
    }

    boolean isToBeCopied(int object) {
        return toCopy.get(object);
    }

    /** Copies an object if it is still waiting to be copied, and returns its current address. */
    int forward(int object) {
        if (toCopy.get(object)) {
            toCopy.clear(object);
            int copy = area.allocate(RegionArea.Type.OLD, heap.sizeOf(object), area.regions());
            heap.copy(object, copy);
            observer.count(Observer.Work.MOVE, copy);
            copiedBytes += heap.bytesOf(copy);
        }
        return heap.current(object);
    }

    /** Copies the next object, and returns its size in bytes. */
    int copyNext() {
        int copy = forward(toCopy.nextSetBit(0));
        observer.at(CodePoint.EVACUATE);
        observer.step(() -> "The collector copied " + CaptionText.object(heap, copy) + " to region "
                + area.regionOf(copy) + ". Still to copy: " + Counts.text(toCopy.cardinality(), "object") + ".");
        return heap.bytesOf(copy);
    }

    /** Updates the next object that points to an old copy. Returns the bytes scanned, or 0 at the end of the heap. */
    long updateNext() {
        long passed = 0;
        for (cursor = heap.nextObject(cursor, area.end()); cursor < area.end(); ) {
            int object = cursor;
            cursor = heap.nextObject(object + heap.sizeOf(object), area.end());
            if (!collects(area.regionOf(object))) {
                passed += heap.bytesOf(object);
                observer.count(Observer.Work.VISIT, object);
                if (update(object)) {
                    return passed;
                }
            }
        }
        return 0;
    }

    /** Updates the roots, frees the regions, and returns a caption. */
    String finish() {
        heap.updateRoots(heap::current);
        regions.stream().forEach(area::free);
        return "Copied " + Bytes.text(copiedBytes) + " and freed " + Counts.text(regions.cardinality(), "region") + ".";
    }

    void describe(CollectorStateBuilder state) {
        if (isCopying()) {
            state.objects("To copy", toCopy.stream(), toCopy.cardinality());
        }
    }

    private boolean update(int object) {
        long stale = IntStream.range(0, heap.slots(object))
                .map(slot -> heap.reference(object, slot))
                .filter(target -> heap.current(target) != target)
                .count();
        if (stale > 0) {
            heap.updateAllReferences(object, heap::current);
            observer.at(CodePoint.UPDATE_REFERENCES);
            observer.step(() -> "The collector updated " + Counts.text(stale, "field") + " of "
                    + CaptionText.object(heap, object) + " to the new address.");
        }
        return stale > 0;
    }
}
