package org.heapspy.sim;

import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.sim.collector.CaptionText;
import org.heapspy.sim.collector.SimEvent;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.Reachability;

/** Stops a run that cannot go on. The message is the last caption. */
final class RunEndedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    final SimEvent event;

    private RunEndedException(SimEvent event, String caption) {
        super(caption);
        this.event = event;
    }

    /** The heap's reachability must be up to date. */
    static RunEndedException outOfMemory(Heap heap, int wantedSize, String collectorState) {
        long live = heap.reachability().liveBytes();
        long garbage = heap.usedBytes() - live;
        return new RunEndedException(
                SimEvent.OUT_OF_MEMORY,
                "Out of memory: there is no room for " + Bytes.text(Heap.bytesIn(wantedSize)) + ". Of the heap's "
                        + Bytes.text(heap.geometry().heapBytes()) + ", " + Bytes.text(live) + " is live"
                        + (garbage > live
                                ? " and " + Bytes.text(garbage) + " is garbage that this collector cannot find."
                                : ". " + collectorState));
    }

    /** Names a lost object that a marked one points to, or else one in a root. */
    static RunEndedException lostObject(Heap heap, int count) {
        Reachability reachability = heap.reachability();
        int holder = reachability
                .liveObjects()
                .filter(object -> heap.isMarked(object) && lostIn(heap, object).isPresent())
                .findFirst()
                .orElse(Heap.NULL);
        int lost = holder == Heap.NULL
                ? IntStream.range(0, Heap.ROOTS)
                        .map(heap::root)
                        .filter(reachability::isLost)
                        .findFirst()
                        .orElseThrow()
                : lostIn(heap, holder).orElseThrow();
        return new RunEndedException(
                SimEvent.LOST_OBJECT,
                "Object " + CaptionText.identify(heap, lost)
                        + " is lost. Its only reference was moved into "
                        + (holder == Heap.NULL ? "a root" : "the black " + CaptionText.object(heap, holder))
                        + ", where the trace never looked again. The sweep would free "
                        + Counts.text(count, "live object") + ".");
    }

    private static OptionalInt lostIn(Heap heap, int object) {
        return IntStream.range(0, heap.slots(object))
                .map(slot -> heap.reference(object, slot))
                .filter(heap.reachability()::isLost)
                .findFirst();
    }
}
