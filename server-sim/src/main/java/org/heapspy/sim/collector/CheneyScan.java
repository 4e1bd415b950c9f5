package org.heapspy.sim.collector;

import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import org.heapspy.model.Bytes;
import org.heapspy.sim.heap.BumpArea;
import org.heapspy.sim.heap.Colour;
import org.heapspy.sim.heap.Heap;

/** Copies objects to the top of an area, where the copies that are still to be scanned form the queue. */
final class CheneyScan {

    private final Heap heap;
    private final Observer observer;
    private final BumpArea area;
    private final int first;
    private int scan;

    CheneyScan(Heap heap, Observer observer, BumpArea area) {
        this.heap = heap;
        this.observer = observer;
        this.area = area;
        first = area.top();
        scan = first;
    }

    /** Returns the copy, for which there must be room. */
    int copy(int object) {
        int copy = area.allocate(heap.sizeOf(object));
        heap.copy(object, copy);
        heap.setColour(copy, Colour.GREY);
        observer.count(Observer.Work.MOVE, copy);
        return copy;
    }

    boolean hasCaughtUp() {
        return scan == area.top();
    }

    /** Scans the oldest grey copy, and returns it. */
    int scanNext(IntUnaryOperator forward) {
        int object = scan;
        scan += heap.sizeOf(object);
        heap.updateReferences(object, forward);
        heap.setColour(object, Colour.BLACK);
        observer.count(Observer.Work.TRACE, object);
        observer.step(() -> "Scanning: copied what " + CaptionText.object(heap, object)
                + " points to. The scan has covered " + Bytes.text(Heap.bytesIn(scan - first)) + " of the "
                + Bytes.text(copiedBytes()) + " copied to " + area.name() + ".");
        return object;
    }

    long copiedBytes() {
        return Heap.bytesIn(area.top() - first);
    }

    void forEachCopy(IntConsumer action) {
        heap.forEachObject(first, area.top(), action);
    }

    void whiten() {
        forEachCopy(object -> heap.setColour(object, Colour.WHITE));
    }
}
