package org.heapspy.sim.collector;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import org.heapspy.model.Bytes;
import org.heapspy.model.FieldKind;
import org.heapspy.sim.heap.AddressStack;
import org.heapspy.sim.heap.FreeListArea;
import org.heapspy.sim.heap.Heap;

/** What the counting collectors share: the counts, and the freeing of objects whose count is zero. */
final class ReferenceCounts {
    final FreeListArea area;

    private final Heap heap;
    private final Observer observer;
    private final WeakReferences weak;
    private final AddressStack unreferenced = new AddressStack();
    private final IntConsumer onLowered;
    private long freedBytes;

    /** The objects that only the finalizer queue held when that was last checked. */
    private BitSet finalizerHeld = new BitSet();

    /** {@code onLowered} is called for each object whose count is decremented. */
    ReferenceCounts(Heap heap, Observer observer, IntConsumer onLowered) {
        this.heap = heap;
        this.observer = observer;
        this.onLowered = onLowered;
        area = new FreeListArea(heap, "Heap", Heap.BASE, heap.size());
        weak = new WeakReferences(heap, observer);
    }

    /** The write barrier. */
    void replace(int overwritten, int target) {
        // Increment first, in case both are the same object.
        if (target != Heap.NULL) {
            increment(target);
        }
        if (overwritten != Heap.NULL) {
            decrement(overwritten);
        }
    }

    void increment(int object) {
        heap.addToCount(object, 1);
    }

    void decrement(int object) {
        if (heap.addToCount(object, -1) == 0) {
            unreferenced.push(object);
        }
        onLowered.accept(object);
    }

    /** Visits the counted references: the strong ones, and an ephemeron's value until its key dies. */
    void forEachCounted(int object, IntConsumer action) {
        for (int slot = 0; slot < heap.slots(object); slot++) {
            FieldKind kind = heap.fieldKind(object, slot);
            if (heap.reference(object, slot) != Heap.NULL && (kind == FieldKind.STRONG || kind == FieldKind.VALUE)) {
                action.accept(heap.reference(object, slot));
            }
        }
    }

    void forEachRoot(IntConsumer action) {
        heap.updateRoots(object -> {
            action.accept(object);
            return object;
        });
    }

    /** The objects whose count has fallen to zero, and that have not been freed. */
    AddressStack unreferenced() {
        return unreferenced;
    }

    /** The counts must include the references from roots. */
    void freeUnreferenced() {
        do {
            while (!unreferenced.isEmpty()) {
                int object = unreferenced.pop();
                // The count may have risen again if the object was queued for finalization.
                if (heap.isObject(object) && heap.count(object) == 0) {
                    release(object);
                }
            }
        } while (clearWeakToFinalizerHeld());
    }

    /** Returns an object's memory to the free list, without decrementing the counts of its targets. */
    void free(int object) {
        observer.count(Observer.Work.VISIT, object);
        freedBytes += heap.bytesOf(object);
        area.free(object);
    }

    String state() {
        return "Counting has freed " + Bytes.text(freedBytes) + " so far.";
    }

    Gauge gauge() {
        return new Gauge.OfObjects("Reference count", "", heap::count);
    }

    /**
     * Clears the weak fields to objects that have come to be held only by the finalizer queue, and returns whether there
     * were any. A weak field that a finalizer sets afterwards stays, as it does under a trace.
     */
    private boolean clearWeakToFinalizerHeld() {
        if (!heap.names().hasFinalizers() || !heap.names().hasWeakFields()) {
            return false;
        }
        BitSet before = finalizerHeld;
        finalizerHeld = FinalizerHolds.find(heap, this);
        List<String> cleared = weak.clear(
                target -> finalizerHeld.get(target) && !before.get(target), (holder, value) -> decrement(value));
        if (cleared.isEmpty()) {
            return false;
        }
        observer.reachabilityChanged();
        weak.tellCleared(cleared);
        return true;
    }

    private void release(int object) {
        weak.tellCleared(weak.clear(target -> target == object, (holder, value) -> decrement(value)));
        if (heap.hasFinalizer(object)) {
            increment(object);
            finalizerHeld.clear();
            weak.queue(object);
            return;
        }
        int identity = heap.identity(object);
        forEachCounted(object, this::decrement);
        free(object);
        observer.at(CodePoint.RELEASE);
        observer.step(() -> "The count of " + heap.names().object(identity) + " is zero, so it was freed. "
                + (unreferenced.isEmpty()
                        ? state()
                        : "Still to be freed: "
                                + CaptionText.objects(
                                        heap, unreferenced.stream().map(heap::identity)) + "."));
    }
}
