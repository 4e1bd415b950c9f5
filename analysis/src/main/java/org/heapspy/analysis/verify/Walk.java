package org.heapspy.analysis.verify;

import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.heapspy.model.ObjectList;
import org.heapspy.model.PointerKind;
import org.heapspy.model.RuntimeHeap;

/** The objects that the program can reach, nearest the roots first. */
final class Walk {
    final RuntimeHeap heap;
    private int[] order = {};
    private int strong;
    private int count;

    /** Tests a pointer. {@code owner} is {@link ObjectList#NONE} for a root, and so is {@code target} if it leads to no object. */
    interface PointerTest {
        boolean fails(int owner, PointerKind kind, long value, int target);
    }

    /** The failing pointer nearest the roots, and the number of other failing pointers. */
    record Found(Edge edge, long others) {}

    Walk(RuntimeHeap heap) {
        this.heap = heap;
    }

    /** Tests the roots and the fields of all reachable objects, or of only the strongly reachable ones. */
    Optional<Found> find(boolean onlyStrong, PointerTest test) {
        // Usually no pointer fails, and a pass in address order shows that much faster than a graph walk.
        if (find(test, heap.size(), object -> object).isEmpty()) {
            return Optional.empty();
        } else if (order.length == 0) {
            walk();
        }
        return find(test, onlyStrong ? strong : count, at -> order[at]);
    }

    private Optional<Found> find(PointerTest test, int objects, IntUnaryOperator objectAt) {
        Edge first = null;
        long failures = 0;
        for (int root = 0; root < heap.roots().size(); root++) {
            RuntimeHeap.RootPointer pointer = heap.roots().get(root);
            if (pointer.target() != 0
                    && test.fails(ObjectList.NONE, pointer.kind(), pointer.target(), heap.target(pointer))
                    && failures++ == 0) {
                first = Edge.root(root);
            }
        }
        for (int at = 0; at < objects; at++) {
            int owner = objectAt.applyAsInt(at);
            for (int slot = heap.firstSlot(owner), end = heap.firstSlot(owner + 1); slot < end; slot++) {
                if (heap.pointer(slot) != 0
                        && test.fails(owner, heap.kind(slot), heap.pointer(slot), heap.target(slot))
                        && failures++ == 0) {
                    first = new Edge(owner, slot);
                }
            }
        }
        return first == null ? Optional.empty() : Optional.of(new Found(first, failures - 1));
    }

    /** Follows weak pointers last. They count too, since the program can read their targets. */
    private void walk() {
        order = new int[heap.size()];
        var reached = new BitSet(heap.size());
        trace(reached, false);
        strong = count;
        trace(reached, true);
    }

    private void trace(BitSet reached, boolean alsoWeak) {
        if (alsoWeak && !heap.has(RuntimeHeap.Trait.WEAK_POINTERS)) {
            return;
        }
        for (RuntimeHeap.RootPointer root : heap.roots()) {
            if (alsoWeak || root.kind() != PointerKind.WEAK) {
                reach(heap.target(root), reached);
            }
        }
        for (int next = 0; next < count; next++) {
            for (int slot = heap.firstSlot(order[next]), end = heap.firstSlot(order[next] + 1); slot < end; slot++) {
                if (alsoWeak || heap.kind(slot) != PointerKind.WEAK) {
                    reach(heap.target(slot), reached);
                }
            }
        }
    }

    /** The fields of an old copy are dead, and may hold its forwarding address. */
    private void reach(int object, BitSet reached) {
        if (object != ObjectList.NONE && !reached.get(object) && !heap.isOldCopy(object)) {
            reached.set(object);
            order[count++] = object;
        }
    }
}
