package org.heapspy.sim.heap;

import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Which objects the program can still reach, by a plain walk on which no collector bases a decision. While a collector
 * has the references in disorder no walk is possible, so the last answer follows the objects as they move.
 */
public final class Reachability {
    private final Heap heap;
    private final BitSet reached;
    private final BitSet lost = new BitSet();
    private final AddressStack pending = new AddressStack();
    private long liveBytes;

    Reachability(Heap heap, int words) {
        this.heap = heap;
        reached = new BitSet(words);
    }

    public void walk() {
        reached.clear();
        liveBytes = 0;
        heap.forEachRoot(this::visit);
        while (!pending.isEmpty()) {
            heap.forEachReference(pending.pop(), this::visit);
        }
    }

    public boolean isLive(int object) {
        return reached.get(object);
    }

    public IntStream liveObjects() {
        return reached.stream();
    }

    public long liveBytes() {
        return liveBytes;
    }

    /** For when a trace claims to be complete: notes the live objects that it has not marked, and counts them. */
    public int findLost() {
        liveObjects().filter(object -> !heap.isMarked(object)).forEach(lost::set);
        return lost.cardinality();
    }

    public boolean isLost(int object) {
        return lost.get(object);
    }

    void moved(int from, int to) {
        boolean live = reached.get(from);
        reached.clear(from);
        reached.set(to, live);
    }

    private void visit(int object) {
        if (reached.get(object)) {
            return;
        } else if (!heap.isObject(object)) {
            throw new IllegalStateException("the reachable object at " + object + " was reclaimed");
        }
        reached.set(object);
        liveBytes += heap.bytesOf(object);
        pending.push(object);
    }
}
