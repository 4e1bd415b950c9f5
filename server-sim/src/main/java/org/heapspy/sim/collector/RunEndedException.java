package org.heapspy.sim.collector;

import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.Reachability;

/** Ends a run that cannot continue. The message is the last caption. */
public final class RunEndedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public final SimEvent event;

    public RunEndedException(SimEvent event, String caption) {
        super(caption);
        this.event = event;
    }

    /** The heap's reachability must be up to date. */
    public static RunEndedException outOfMemory(Heap heap, int wantedSize, String collectorState) {
        long live = heap.reachability().liveBytes();
        long garbage = heap.usedBytes() - live;
        return new RunEndedException(
                SimEvent.OUT_OF_MEMORY,
                "Out of memory: there is no room for " + Bytes.text(Heap.bytesIn(wantedSize)) + ". Of the heap's "
                        + Bytes.text(heap.geometry().heapBytes()) + ", " + Bytes.text(live) + " is live"
                        + (garbage > live
                                ? " and " + Bytes.text(garbage) + " is garbage that this collector has not freed."
                                : ". " + collectorState));
    }

    /** Reports a lost object, preferring one that a non-lost object points to, and then one in a root. */
    public static RunEndedException lostObject(Heap heap, int count) {
        Reachability reachability = heap.reachability();
        int holder = reachability
                .liveObjects()
                .filter(object ->
                        !reachability.isLost(object) && lostIn(heap, object).isPresent())
                .findFirst()
                .orElse(Heap.NULL);
        int lost = holder == Heap.NULL
                ? IntStream.range(0, heap.names().roots())
                        .map(heap::root)
                        .filter(reachability::isLost)
                        .findFirst()
                        .orElseGet(() -> reachability
                                .liveObjects()
                                .filter(reachability::isLost)
                                .findFirst()
                                .orElseThrow())
                : lostIn(heap, holder).orElseThrow();
        String holderText = holder == Heap.NULL
                ? "a root"
                : (heap.isMarked(holder) ? "the black " : "the old ") + CaptionText.object(heap, holder);
        return new RunEndedException(
                SimEvent.LOST_OBJECT,
                CaptionText.subject(heap, lost) + " is lost. The program stored it in " + holderText
                        + ", and the collector never saw that reference. It would now free "
                        + Counts.text(count, "live object") + ".");
    }

    /** Reports a dangling reference, and flags its owner as lost so that the window shows the path to it. */
    public static RunEndedException dangling(Heap heap, Reachability.Dangling reference) {
        int owner = reference.owner();
        int moved = reference.intended() == 0 ? Heap.NULL : heap.find(reference.intended());
        if (owner != Heap.NULL || moved != Heap.NULL) {
            heap.reachability().setLost(owner == Heap.NULL ? moved : owner);
        }
        String place = owner == Heap.NULL
                ? heap.names().root(reference.slot())
                : "field "
                        + heap.names()
                                .field(heap.identity(owner), reference.slot())
                                .name() + " of " + CaptionText.object(heap, owner);
        if (reference.intended() == 0) {
            return new RunEndedException(SimEvent.LOST_OBJECT, "A wrong reference: " + place + " should be null.");
        }
        return new RunEndedException(
                SimEvent.LOST_OBJECT,
                "A dangling reference: " + place + " should point to "
                        + heap.names().object(reference.intended())
                        + (moved == Heap.NULL
                                ? ", which has been freed."
                                : ", which "
                                        + (heap.names().areScripted()
                                                ? "has moved"
                                                : "now lies at " + CaptionText.address(moved))
                                        + "."));
    }

    /** The program has used the old copy of an object, since no barrier sent it to the new one. */
    public static RunEndedException twoCopies(Heap heap, int oldCopy, int slot, boolean wrote) {
        heap.reachability().setLost(heap.forwarding(oldCopy));
        String name = heap.names().object(heap.identity(oldCopy));
        return new RunEndedException(
                SimEvent.LOST_OBJECT,
                wrote
                        ? "The write to " + CaptionText.field(heap, oldCopy, slot)
                                + " is lost. It went to the old copy of " + name
                                + ", and the new copy does not have it."
                        : "There are two copies of " + name + ", and they differ. The program read "
                                + CaptionText.field(heap, oldCopy, slot)
                                + " from the old copy, which has missed a write.");
    }

    private static OptionalInt lostIn(Heap heap, int object) {
        return IntStream.range(0, heap.slots(object))
                .map(slot -> heap.reference(object, slot))
                .filter(heap.reachability()::isLost)
                .findFirst();
    }
}
