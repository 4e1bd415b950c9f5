package org.heapspy.sim.heap;

import java.util.BitSet;

/**
 * Which objects the program can still reach, by a plain walk that no collector uses. While a collector has the
 * references in disorder no walk is possible, so the last answer follows the objects as they move.
 */
public final class Reachability {
    private final BitSet reached;
    private final AddressStack pending = new AddressStack();

    Reachability(int words) {
        reached = new BitSet(words);
    }

    public void walk(Heap heap) {
        reached.clear();
        for (int root = 0; root < Heap.ROOTS; root++) {
            visit(heap, heap.root(root));
        }
        while (!pending.isEmpty()) {
            int object = pending.pop();
            for (int slot = 0; slot < heap.referenceCount(object); slot++) {
                visit(heap, heap.reference(object, slot));
            }
        }
    }

    public boolean isLive(int object) {
        return reached.get(object);
    }

    void moved(int from, int to) {
        boolean live = reached.get(from);
        reached.clear(from);
        reached.set(to, live);
    }

    private void visit(Heap heap, int object) {
        if (object == Heap.NULL || reached.get(object)) {
            return;
        }
        if (!heap.isObject(object)) {
            throw new IllegalStateException("the reachable object at " + object + " was reclaimed");
        }
        reached.set(object);
        pending.push(object);
    }
}
