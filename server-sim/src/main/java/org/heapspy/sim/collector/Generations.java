package org.heapspy.sim.collector;

import java.util.stream.IntStream;
import org.heapspy.model.CollectorState;
import org.heapspy.model.Counts;
import org.heapspy.sim.heap.BumpArea;
import org.heapspy.sim.heap.FreeListArea;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.RangeBitmap;
import org.heapspy.sim.heap.SemispacePair;

/** The four areas of a generational heap, and the record of the old objects that point to young ones. */
final class Generations {
    private static final int LARGE_SHARE = 8;

    /** Objects are aligned to this, so a card of this size stands for one object. */
    private static final int OBJECT_CARD_BYTES = 16;

    final BumpArea nursery;
    final SemispacePair survivors;
    final BumpArea mature;
    final FreeListArea large;
    final RangeBitmap cards;

    private final Heap heap;
    private final boolean remembersObjects;

    Generations(Heap heap, Tuning tuning) {
        this.heap = heap;
        int largeSize = Heap.wordsIn(heap.geometry().heapBytes() / LARGE_SHARE);
        nursery = new BumpArea(heap, "Nursery", Heap.BASE, Heap.wordsIn(tuning.nurseryBytes()));
        survivors = new SemispacePair(heap, "Survivors", nursery.end(), Heap.wordsIn(tuning.nurseryBytes() / 2));
        mature = new BumpArea(heap, "Mature", survivors.end(), Heap.BASE + heap.size() - largeSize - survivors.end());
        large = new FreeListArea(heap, "Large objects", mature.end(), largeSize);
        remembersObjects = tuning.barrier() == Barrier.REMSET;
        cards = new RangeBitmap(
                remembersObjects ? OBJECT_CARD_BYTES : heap.geometry().line());
    }

    boolean isYoung(int object) {
        return nursery.contains(object) || survivors.contains(object);
    }

    long youngBytes() {
        return nursery.usedBytes() + survivors.to().usedBytes();
    }

    /** Marks the owner's card if the reference is from old to young, and returns whether it is. */
    boolean remember(int owner, int target) {
        boolean oldToYoung = isYoung(target) && owner != Heap.NULL && !isYoung(owner);
        if (oldToYoung) {
            cards.set(owner, owner + 1);
        }
        return oldToYoung;
    }

    void remember(int old) {
        heap.forEachReference(old, target -> remember(old, target));
    }

    String rememberedText(int count) {
        return Counts.text(count, remembersObjects ? "remembered object" : "dirty card");
    }

    void describe(CollectorStateBuilder state) {
        if (remembersObjects) {
            state.objects("Remembered set", IntStream.of(cards.starts()), cards.count());
        } else {
            state.strips(CollectorState.Range.Kind.DIRTY_CARD, cards);
        }
    }
}
