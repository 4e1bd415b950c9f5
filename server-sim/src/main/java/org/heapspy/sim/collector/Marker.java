package org.heapspy.sim.collector;

import java.util.function.IntUnaryOperator;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.sim.heap.AddressStack;
import org.heapspy.sim.heap.Colour;
import org.heapspy.sim.heap.Heap;

/** A tri-colour trace from the roots. */
final class Marker {

    private final Heap heap;
    private final Observer observer;
    private final IntUnaryOperator onFirstReach;
    private final AddressStack grey = new AddressStack();
    private long blackBytes;
    private int blackObjects;

    Marker(Heap heap, Observer observer) {
        this(heap, observer, object -> object);
    }

    /** {@code onFirstReach} may copy the object, and returns where it then is. */
    Marker(Heap heap, Observer observer, IntUnaryOperator onFirstReach) {
        this.heap = heap;
        this.observer = observer;
        this.onFirstReach = onFirstReach;
    }

    /** The whole trace, in one go. */
    void mark() {
        shadeRoots();
        scan(Long.MAX_VALUE);
    }

    void shadeRoots() {
        blackBytes = 0;
        blackObjects = 0;
        heap.updateRoots(this::shade);
        observer.phaseEnds(
                SimEvent.ROOTS,
                "The roots point to " + Counts.text(grey.size(), "object")
                        + ", now grey: reached, but not yet scanned.");
    }

    /** Scans about so many bytes of grey objects, and tells whether the trace is complete. */
    boolean scan(long budget) {
        for (long before = blackBytes; !grey.isEmpty() && blackBytes - before < budget; ) {
            blacken(grey.pop());
        }
        if (!grey.isEmpty()) {
            return false;
        }
        observer.traceEnds();
        observer.phaseEnds(
                SimEvent.MARK,
                "No grey is left, so marking is done: " + progress() + ". What is not marked is garbage.");
        return true;
    }

    /** Makes a white object grey, and returns where it now is. */
    int shade(int object) {
        if (heap.forwarding(object) != Heap.NULL) {
            return heap.forwarding(object);
        } else if (heap.isMarked(object)) {
            return object;
        }
        int reached = onFirstReach.applyAsInt(object);
        heap.setColour(reached, Colour.GREY);
        grey.push(reached);
        return reached;
    }

    String progress() {
        return Counts.text(blackObjects, "object") + " (" + Bytes.text(blackBytes) + ") black"
                + (grey.isEmpty() ? "" : ", " + grey.size() + " grey");
    }

    private void blacken(int object) {
        heap.updateReferences(object, this::shade);
        heap.setColour(object, Colour.BLACK);
        blackBytes += heap.bytesOf(object);
        blackObjects++;
        observer.count(Observer.Work.TRACE, object);
        observer.step(() -> "Marking: scanned " + CaptionText.object(heap, object)
                + " and shaded what it points to. So far " + progress() + ".");
    }
}
