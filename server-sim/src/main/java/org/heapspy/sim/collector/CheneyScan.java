package org.heapspy.sim.collector;

import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.heapspy.model.Bytes;
import org.heapspy.model.GcHeader.Colour;
import org.heapspy.sim.heap.BumpArea;
import org.heapspy.sim.heap.Heap;

/** Copies objects to the top of an area, where the copies that are still to be scanned form the queue. */
final class CheneyScan {

    private final Heap heap;
    private final Observer observer;
    private final BumpArea area;
    private final String name;
    private final int first;
    private int scan;

    CheneyScan(Heap heap, Observer observer, BumpArea area, String name) {
        this.name = name;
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
        IntStream.Builder copied = IntStream.builder();
        heap.updateReferences(object, target -> {
            boolean wasCopied = heap.forwarding(target) != Heap.NULL;
            int copy = forward.applyAsInt(target);
            if (copy != target && !wasCopied) {
                copied.add(heap.identity(copy));
            }
            return copy;
        });
        heap.setColour(object, Colour.BLACK);
        observer.count(Observer.Work.TRACE, object);
        observer.at(CodePoint.SCAN_COPY);
        observer.step(() -> "Scanned " + CaptionText.object(heap, object) + ", and copied "
                + CaptionText.objects(heap, copied.build()) + ". The scan has covered "
                + Bytes.text(Heap.bytesIn(scan - first)) + " of the " + Bytes.text(copiedBytes()) + " copied to "
                + name + ".");
        return object;
    }

    void describe(CollectorStateBuilder state) {
        state.pointer("scan", scan);
        state.pointer("free", area.top());
    }

    /** Describes the copied objects by name, or by total size if they are unnamed. */
    String copied() {
        return heap.names().areScripted() ? CaptionText.objects(heap, identities()) : Bytes.text(copiedBytes());
    }

    IntStream identities() {
        IntStream.Builder all = IntStream.builder();
        forEachCopy(object -> all.add(heap.identity(object)));
        return all.build();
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
