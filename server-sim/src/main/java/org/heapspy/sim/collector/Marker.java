package org.heapspy.sim.collector;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.GcHeader.Colour;
import org.heapspy.sim.heap.AddressStack;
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
        observer.at(CodePoint.SHADE_ROOTS);
        observer.phaseEnds(
                SimEvent.ROOTS,
                "The roots point to " + shadedSince(0)
                        + (grey.isEmpty() ? "." : ", now grey: reached, but not yet scanned."));
    }

    /** Scans about so many bytes of grey objects, and tells whether the trace is complete. */
    boolean scan(long budget) {
        return scan(budget, false);
    }

    /** With {@code rootsAgain}, it is complete only once the roots too hold nothing white. */
    boolean scan(long budget, boolean rootsAgain) {
        for (long before = blackBytes; !grey.isEmpty() && blackBytes - before < budget; ) {
            blacken(grey.pop());
        }
        if (grey.isEmpty() && rootsAgain) {
            heap.updateRoots(this::shade);
        }
        if (!grey.isEmpty()) {
            return false;
        }
        observer.at(CodePoint.MARKED);
        observer.traceEnds(object -> !heap.isMarked(object));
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

    /** Has a black object scanned again. */
    void revert(int object) {
        heap.setColour(object, Colour.GREY);
        grey.push(object);
        blackBytes -= heap.bytesOf(object);
        blackObjects--;
    }

    void describe(CollectorStateBuilder state) {
        state.objects("Mark stack", grey.stream(), grey.size());
    }

    String progress() {
        return Counts.text(blackObjects, "object") + " (" + Bytes.text(blackBytes) + ") black"
                + (grey.isEmpty() ? "" : ", " + grey.size() + " grey");
    }

    private void blacken(int object) {
        int before = grey.size();
        heap.updateReferences(object, this::shade);
        heap.setColour(object, Colour.BLACK);
        blackBytes += heap.bytesOf(object);
        blackObjects++;
        observer.count(Observer.Work.TRACE, object);
        observer.at(CodePoint.BLACKEN);
        observer.step(() -> "Marking: scanned " + CaptionText.object(heap, object) + ", and shaded "
                + shadedSince(before) + ". So far " + progress() + ".");
    }

    private String shadedSince(int depth) {
        int[] shaded = grey.stream().limit(grey.size() - depth).toArray();
        return CaptionText.objects(
                heap, IntStream.range(0, shaded.length).map(at -> heap.identity(shaded[shaded.length - 1 - at])));
    }
}
