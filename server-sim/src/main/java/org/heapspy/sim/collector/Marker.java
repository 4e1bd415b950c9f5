package org.heapspy.sim.collector;

import java.util.function.IntUnaryOperator;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.GcHeader.Colour;
import org.heapspy.sim.heap.AddressStack;
import org.heapspy.sim.heap.Heap;

/** A tri-colour trace from the roots. */
final class Marker implements WeakReferences.Trace {
    private final Heap heap;
    private final Observer observer;
    private final GreyObjects grey;
    private final IntUnaryOperator onFirstReach;

    /** The identities of the objects that the latest step has shaded. */
    private final AddressStack shaded = new AddressStack();

    private long blackBytes;
    private int blackObjects;

    Marker(Heap heap, Observer observer) {
        this(heap, observer, new MarkStack(), object -> object);
    }

    /** {@code onFirstReach} may copy the object, and returns its resulting address. */
    Marker(Heap heap, Observer observer, GreyObjects grey, IntUnaryOperator onFirstReach) {
        this.heap = heap;
        this.observer = observer;
        this.grey = grey;
        this.onFirstReach = onFirstReach;
    }

    /** Runs the whole trace without a break. */
    void mark() {
        shadeRoots();
        scan(Long.MAX_VALUE);
    }

    void shadeRoots() {
        blackBytes = 0;
        blackObjects = 0;
        shaded.clear();
        heap.updateRoots(this::reach);
        observer.at(CodePoint.SHADE_ROOTS);
        observer.phaseEnds(
                SimEvent.ROOTS,
                "The roots point to " + shadedText()
                        + (grey.size() == 0 ? "." : ", now grey: reached, but not yet scanned."));
    }

    /** Scans about {@code budget} bytes of grey objects, and returns whether the trace is complete. */
    boolean scan(long budget) {
        return scan(budget, false);
    }

    /** With {@code rootsAgain}, the trace is complete only when a rescan of the roots finds no white object. */
    boolean scan(long budget, boolean rootsAgain) {
        for (long before = blackBytes; grey.size() > 0 && blackBytes - before < budget; ) {
            blacken(grey.take());
        }
        if (grey.size() == 0 && rootsAgain) {
            heap.updateRoots(this::reach);
        }
        if (grey.size() > 0) {
            return false;
        }
        new WeakReferences(heap, observer).process(this);
        observer.at(CodePoint.MARKED);
        observer.traceEnds(object -> !heap.isMarked(object));
        observer.phaseEnds(
                SimEvent.MARK,
                "No grey is left, so marking is done: " + progress() + ". What is still white is garbage.");
        return true;
    }

    @Override
    public boolean hasReached(int object) {
        return heap.forwarding(object) != Heap.NULL || heap.isMarked(object);
    }

    /** Makes a white object grey. */
    @Override
    public int reach(int object) {
        if (hasReached(object)) {
            return heap.isMarked(object) ? object : heap.forwarding(object);
        }
        int reached = onFirstReach.applyAsInt(object);
        heap.setColour(reached, Colour.GREY);
        grey.add(reached);
        shaded.push(heap.identity(reached));
        return reached;
    }

    @Override
    public void drain() {
        while (grey.size() > 0) {
            blacken(grey.take());
        }
    }

    /** Shades a white object on behalf of a barrier, and returns whether it was white. */
    boolean shadeForBarrier(int object, String why) {
        boolean white = object != Heap.NULL && !heap.isMarked(object);
        if (white) {
            reach(object);
            observer.barrier(
                    CodePoint.SHADE, () -> "The barrier shaded " + CaptionText.object(heap, object) + ", " + why + ".");
        }
        return white;
    }

    /** The snapshot-at-the-beginning barrier. It ignores roots, which were all shaded when the trace began. */
    boolean keepSnapshot(int owner, int overwritten) {
        return owner != Heap.NULL && shadeForBarrier(overwritten, "which the field held before");
    }

    boolean keepRevived(int object) {
        return shadeForBarrier(object, "which the trace might otherwise miss");
    }

    /** Makes a black object grey, so that it is scanned again. */
    void revert(int object) {
        heap.setColour(object, Colour.GREY);
        grey.add(object);
        blackBytes -= heap.bytesOf(object);
        blackObjects--;
    }

    void describe(CollectorStateBuilder state) {
        grey.describe(state);
    }

    String progress() {
        return Counts.text(blackObjects, "object") + " (" + Bytes.text(blackBytes) + ") black"
                + (grey.size() == 0 ? "" : ", " + grey.size() + " grey");
    }

    private void blacken(int object) {
        shaded.clear();
        heap.updateReferences(object, this::reach);
        heap.setColour(object, Colour.BLACK);
        blackBytes += heap.bytesOf(object);
        blackObjects++;
        observer.count(grey.work(), object);
        observer.at(CodePoint.BLACKEN);
        observer.step(() -> grey.scanned() + " " + CaptionText.object(heap, object) + ", and shaded " + shadedText()
                + ". So far " + progress() + ".");
    }

    private String shadedText() {
        return CaptionText.objects(heap, shaded.inOrder());
    }
}
