package org.heapspy.sim.collector;

import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.GcHeader.Colour;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.BumpArea;
import org.heapspy.sim.heap.Heap;

/** Slides the marked objects of an area down to its start, in the three passes of the Lisp 2 algorithm. */
final class Compactor {
    /** Chooses an object's new address, given the first free address. The result is never above the object. */
    interface Packing {
        int place(int object, int top);

        /** False for an object that stays in place while others slide past it, such as a humongous one. */
        default boolean takesRoom(int object) {
            return true;
        }
    }

    private final Heap heap;
    private final Observer observer;
    private final Area area;
    private final Packing packing;
    private final IntConsumer lowerTop;
    private int top;
    private long keptBytes;
    private long movedBytes;

    Compactor(Heap heap, Observer observer, BumpArea area) {
        this(heap, observer, area, (object, top) -> top, area::lowerTop);
    }

    /** {@code lowerTop} receives the end address of the objects after they have moved. */
    Compactor(Heap heap, Observer observer, Area area, Packing packing, IntConsumer lowerTop) {
        this.heap = heap;
        this.observer = observer;
        this.area = area;
        this.packing = packing;
        this.lowerTop = lowerTop;
    }

    void compact() {
        computeAddresses();
        updateReferences();
        move();
    }

    private void computeAddresses() {
        top = area.start();
        keptBytes = 0;
        observer.at(CodePoint.COMPUTE_ADDRESS);
        heap.forEachObject(area, object -> {
            observer.count(Observer.Work.VISIT, object);
            if (heap.isMarked(object)) {
                boolean pinned = heap.isPinned(object);
                int target = pinned ? object : packing.place(object, top);
                heap.setForwarding(object, target);
                top = packing.takesRoom(object) ? target + heap.sizeOf(object) : top;
                keptBytes += heap.bytesOf(object);
                observer.step(() -> "Computing addresses: " + CaptionText.object(heap, object)
                        + (pinned ? " is pinned, and" : "")
                        + (target == object
                                ? " will stay."
                                : " will move " + Bytes.text(Heap.bytesIn(object - target)) + " towards the start."));
            }
        });
        observer.phaseEnds(
                SimEvent.COMPUTE_ADDRESSES,
                "Each marked object in " + area.name() + " knows its new address. Together they take "
                        + Bytes.text(keptBytes) + ".");
    }

    /** Updates the references in the roots and in every marked object of the heap. */
    private void updateReferences() {
        observer.at(CodePoint.UPDATE_REFERENCES);
        heap.updateRoots(this::newAddress);
        heap.forEachObject(Heap.BASE, Heap.BASE + heap.size(), object -> {
            observer.count(Observer.Work.VISIT, object);
            if (heap.isMarked(object)) {
                long changed = IntStream.range(0, heap.slots(object))
                        .map(slot -> heap.reference(object, slot))
                        .filter(target -> newAddress(target) != target)
                        .count();
                heap.updateAllReferences(object, this::newAddress);
                observer.step(() -> "Updating references: changed " + Counts.text(changed, "field") + " of "
                        + CaptionText.object(heap, object) + ".");
            }
        });
        observer.phaseEnds(
                SimEvent.UPDATE_REFERENCES,
                "Every live reference holds the address that its target will have, though none of the "
                        + Bytes.text(keptBytes) + " has moved yet.");
    }

    private void move() {
        movedBytes = 0;
        observer.at(CodePoint.SLIDE);
        heap.forEachObject(area, object -> {
            observer.count(Observer.Work.VISIT, object);
            if (heap.isMarked(object)) {
                slide(object);
            } else {
                heap.release(object);
            }
        });
        lowerTop.accept(top);
        observer.phaseEnds(
                SimEvent.MOVE,
                "Moved " + Bytes.text(movedBytes) + " of the " + Bytes.text(keptBytes) + " that survives in "
                        + area.name() + ".");
    }

    private void slide(int object) {
        int target = heap.forwarding(object);
        if (target != object) {
            observer.count(Observer.Work.MOVE, object);
            movedBytes += heap.bytesOf(object);
        }
        heap.slide(object, target);
        heap.setColour(target, Colour.WHITE);
        String name = heap.names().object(heap.identity(target));
        observer.step(() -> "Moving: "
                + (target == object
                        ? name + " stays where it is"
                        : "slid " + name + " down by " + Bytes.text(Heap.bytesIn(object - target)))
                + ". Moved so far: " + Bytes.text(movedBytes) + ".");
    }

    private int newAddress(int object) {
        return area.contains(object) ? heap.forwarding(object) : object;
    }
}
