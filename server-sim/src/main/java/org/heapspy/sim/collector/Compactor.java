package org.heapspy.sim.collector;

import org.heapspy.model.Bytes;
import org.heapspy.sim.heap.BumpArea;
import org.heapspy.sim.heap.Colour;
import org.heapspy.sim.heap.Heap;

/** Slides the marked objects of an area down to its start, in the three passes of the Lisp 2 algorithm. */
final class Compactor {

    private final Heap heap;
    private final Observer observer;
    private final BumpArea area;
    private int top;
    private long movedBytes;

    Compactor(Heap heap, Observer observer, BumpArea area) {
        this.heap = heap;
        this.observer = observer;
        this.area = area;
    }

    void computeAddresses() {
        top = area.start();
        heap.forEachObject(area, object -> {
            observer.count(Observer.Work.VISIT, object);
            if (heap.isMarked(object)) {
                heap.setForwarding(object, top);
                top += heap.sizeOf(object);
                observer.step(() -> "Computing addresses: " + CaptionText.object(heap, object) + " is to go "
                        + distance(object) + " down.");
            }
        });
        observer.phaseEnds(
                SimEvent.COMPUTE_ADDRESSES,
                "Each marked object knows its new address. Together they will fill the first "
                        + Bytes.text(Heap.bytesIn(top - area.start())) + ".");
    }

    /** In the roots, and in every marked object of the heap. */
    void updateReferences() {
        heap.updateRoots(this::newAddress);
        heap.forEachObject(Heap.BASE, Heap.BASE + heap.size(), object -> {
            observer.count(Observer.Work.VISIT, object);
            if (heap.isMarked(object)) {
                heap.updateReferences(object, this::newAddress);
                observer.step(() -> "Updating references: " + CaptionText.object(heap, object)
                        + " now points to where its targets will be.");
            }
        });
        observer.phaseEnds(
                SimEvent.UPDATE_REFERENCES,
                "Every reference holds a new address, though none of the "
                        + Bytes.text(Heap.bytesIn(top - area.start())) + " has moved yet.");
    }

    void move() {
        movedBytes = 0;
        heap.forEachObject(area, object -> {
            observer.count(Observer.Work.VISIT, object);
            if (heap.isMarked(object)) {
                slide(object);
            } else {
                heap.release(object);
            }
        });
        area.lowerTop(top);
        observer.phaseEnds(
                SimEvent.MOVE, "Moved " + Bytes.text(movedBytes) + ". The survivors lie together, in their old order.");
    }

    private void slide(int object) {
        int target = heap.forwarding(object);
        if (target != object) {
            observer.count(Observer.Work.MOVE, object);
            movedBytes += heap.bytesOf(object);
        }
        heap.slide(object, target);
        heap.setColour(target, Colour.WHITE);
        observer.step(() -> "Moving: slid object " + heap.identity(target) + " down by "
                + Bytes.text(Heap.bytesIn(object - target)) + ". Moved so far: " + Bytes.text(movedBytes) + ".");
    }

    private int newAddress(int object) {
        return area.contains(object) ? heap.forwarding(object) : object;
    }

    private String distance(int object) {
        return Bytes.text(Heap.bytesIn(object - heap.forwarding(object)));
    }
}
