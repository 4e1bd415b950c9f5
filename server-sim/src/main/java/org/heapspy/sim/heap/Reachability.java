package org.heapspy.sim.heap;

import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.heapspy.model.FieldKind;
import org.jspecify.annotations.Nullable;

/**
 * Which objects the program can still reach, found by an independent walk that collectors do not rely on. No walk is
 * possible while a collector is moving objects, so the last result is updated with each move.
 */
public final class Reachability {
    private final Heap heap;
    private final BitSet reached;
    private final BitSet lost = new BitSet();
    private final AddressStack pending = new AddressStack();
    private long liveBytes;
    private boolean allowsOldCopies;
    private @Nullable Dangling dangling;

    Reachability(Heap heap, int words) {
        this.heap = heap;
        reached = new BitSet(words);
    }

    /** A reference that does not lead to the object that the program stored there. For a root, {@code owner} is {@link Heap#NULL}. */
    public record Dangling(int owner, int slot, int intended) {}

    /**
     * Walks the heap, skipping dangling references, and returns the first of them. With {@code inCollection}, a
     * reference may still point to an old copy.
     */
    public Optional<Dangling> walk(boolean inCollection) {
        allowsOldCopies = inCollection;
        reached.clear();
        liveBytes = 0;
        dangling = null;
        for (int root = 0; root < heap.names().roots(); root++) {
            follow(Heap.NULL, root, heap.root(root), heap.intendedByRoot(root), true);
        }
        while (!pending.isEmpty()) {
            scan(pending.pop());
            if (pending.isEmpty() && heap.names().hasWeakFields()) {
                // An ephemeron may have been scanned before its key was reached.
                IntStream.of(liveObjects().toArray()).forEach(this::scan);
            }
        }
        return Optional.ofNullable(dangling);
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

    /** Flags the live objects that a finished trace has missed as lost, and returns their number. */
    public int findLost(IntPredicate missed) {
        liveObjects().filter(missed).forEach(lost::set);
        return lost.cardinality();
    }

    public void setLost(int object) {
        lost.set(object);
    }

    public boolean isLost(int object) {
        return lost.get(object);
    }

    void moved(int from, int to) {
        boolean live = reached.get(from);
        reached.clear(from);
        reached.set(to, live);
    }

    private void scan(int object) {
        for (int slot = 0, slots = heap.slots(object); slot < slots; slot++) {
            FieldKind kind = heap.fieldKind(object, slot);
            boolean holds = kind == FieldKind.STRONG
                    || (kind == FieldKind.VALUE && reached.get(heap.current(heap.reference(object, slot - 1))));
            follow(object, slot, heap.reference(object, slot), heap.intended(object, slot), holds);
        }
    }

    private void follow(int owner, int slot, int word, int intended, boolean holds) {
        int target = allowsOldCopies ? heap.current(word) : word;
        if (!heap.holds(target, intended)) {
            dangling = dangling == null ? new Dangling(owner, slot, intended) : dangling;
        } else if (holds && target != Heap.NULL && !reached.get(target)) {
            reached.set(target);
            liveBytes += heap.bytesOf(target);
            pending.push(target);
        }
    }
}
