package org.heapspy.sim.collector;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.FieldKind;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.Names;

/** Processes ephemerons, weak references and finalizers, after a collector has traced the strong references. */
final class WeakReferences {
    /** A trace that can be resumed to keep more objects alive. */
    interface Trace {
        /** Also true for an object outside the part of the heap that is being collected. */
        boolean hasReached(int object);

        /** Keeps an object alive, and returns its current address. */
        int reach(int object);

        /** Scans every grey object. */
        void drain();
    }

    /** Receives each ephemeron value that is dropped because its key died. */
    interface DroppedValues {
        void dropped(int holder, int value);
    }

    private record Slot(int holder, int position) {}

    private final Heap heap;
    private final Observer observer;

    WeakReferences(Heap heap, Observer observer) {
        this.heap = heap;
        this.observer = observer;
    }

    static String codeFor(Names names) {
        boolean ephemerons = names.shapes().stream()
                .flatMap(shape -> shape.fields().stream())
                .anyMatch(field -> field.kind() == FieldKind.KEY);
        return (names.hasWeakFields() || names.hasFinalizers() ? "before anything is freed:\n" : "")
                + (ephemerons ? "  keep the value of each live key | EPHEMERON\n" : "")
                + (names.hasWeakFields() ? "  clear weak fields to the dead | CLEAR_WEAK\n" : "")
                + (names.hasFinalizers() ? "  keep the dead that have finalizers | FINALIZE\n" : "");
    }

    /** As in Java, a weak reference is cleared even if a finalizer then keeps its target. */
    void process(Trace trace) {
        if (!heap.names().hasWeakFields() && !heap.names().hasFinalizers()) {
            return;
        }
        keepValues(trace);
        tellCleared(clear(object -> !trace.hasReached(object), (holder, value) -> {}));
        int[] finalizable = heap.objects()
                .filter(object -> heap.hasFinalizer(object) && !trace.hasReached(object))
                .toArray();
        if (finalizable.length > 0) {
            queue(IntStream.of(finalizable).map(trace::reach).toArray());
            trace.drain();
            keepValues(trace);
        }
        // Update only the holders that were reached: the others are dead, and their targets may be too.
        slots(FieldKind.WEAK, FieldKind.KEY, FieldKind.VALUE)
                .filter(slot -> trace.hasReached(slot.holder()) && target(slot) != Heap.NULL)
                .forEach(slot -> heap.setReference(slot.holder(), slot.position(), trace.reach(target(slot))));
    }

    /** Clears the weak references to dead objects, and the ephemerons with dead keys. Returns their names. */
    List<String> clear(IntPredicate isDead, DroppedValues values) {
        List<String> cleared = new ArrayList<>();
        for (Slot slot : slots(FieldKind.WEAK, FieldKind.KEY).toList()) {
            boolean dead = target(slot) != Heap.NULL && isDead.test(target(slot));
            if (dead) {
                cleared.add(
                        CaptionText.field(heap, slot.holder(), slot.position()).replaceFirst("\\.key$", ""));
                heap.store(slot.holder(), slot.position(), Heap.NULL);
            }
            if (heap.fieldKind(slot.holder(), slot.position()) == FieldKind.KEY && target(slot) == Heap.NULL) {
                int value = heap.reference(slot.holder(), slot.position() + 1);
                heap.store(slot.holder(), slot.position() + 1, Heap.NULL);
                if (value != Heap.NULL) {
                    values.dropped(slot.holder(), value);
                }
            }
        }
        return cleared;
    }

    void tellCleared(List<String> cleared) {
        if (!cleared.isEmpty()) {
            observer.at(CodePoint.CLEAR_WEAK);
            observer.step(() -> "Cleared " + CaptionText.list(cleared) + ", since "
                    + (cleared.size() == 1 ? "its target is" : "their targets are") + " not strongly reachable.");
        }
    }

    /** Queues objects for finalization by storing each in a root. A finalizer runs only once. */
    void queue(int... objects) {
        for (int object : objects) {
            heap.setHasFinalizer(object, false);
            heap.storeRoot(heap.names().finalizerRoot(heap.identity(object)), object);
        }
        observer.reachabilityChanged();
        observer.at(CodePoint.FINALIZE);
        observer.step(() -> "Nothing reaches "
                + CaptionText.objects(heap, IntStream.of(objects).map(heap::identity))
                + ", but a finalizer is still to run. The finalizer queue keeps "
                + (objects.length == 1 ? "it" : "them")
                + " alive until then.");
    }

    /** A value may lead to another ephemeron's key, so this goes on until nothing more is reached. */
    private void keepValues(Trace trace) {
        for (Optional<Slot> next = valueToKeep(trace); next.isPresent(); next = valueToKeep(trace)) {
            Slot slot = next.get();
            int value = trace.reach(target(slot));
            heap.setReference(slot.holder(), slot.position(), value);
            observer.at(CodePoint.EPHEMERON);
            observer.step(() -> "The key " + CaptionText.object(heap, keyOf(slot)) + " is alive, so the ephemeron in "
                    + CaptionText.object(heap, slot.holder()) + " keeps its value " + CaptionText.object(heap, value)
                    + ".");
            trace.drain();
        }
    }

    private Optional<Slot> valueToKeep(Trace trace) {
        return slots(FieldKind.VALUE)
                .filter(slot ->
                        trace.hasReached(slot.holder()) && target(slot) != Heap.NULL && keyOf(slot) != Heap.NULL)
                .filter(slot -> trace.hasReached(keyOf(slot)) && !trace.hasReached(target(slot)))
                .findFirst();
    }

    private int keyOf(Slot value) {
        return heap.reference(value.holder(), value.position() - 1);
    }

    private int target(Slot slot) {
        return heap.reference(slot.holder(), slot.position());
    }

    /** Finds the slots by scanning the heap, which is small in a scenario. A real collector would keep a list. */
    private Stream<Slot> slots(FieldKind... kinds) {
        return (heap.names().hasWeakFields() ? heap.objects() : IntStream.empty())
                .boxed()
                .flatMap(holder -> IntStream.range(0, heap.slots(holder))
                        .filter(position -> List.of(kinds).contains(heap.fieldKind(holder, position)))
                        .mapToObj(position -> new Slot(holder, position)));
    }
}
