package org.heapspy.sim.collector;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.heapspy.sim.heap.AddressStack;
import org.heapspy.sim.heap.Heap;

/** Tells from the counts alone which objects are alive only because of the finalizer queue. */
final class FinalizerHolds {
    private FinalizerHolds() {}

    /**
     * A trial deletion of the queue, which leaves the real counts unchanged. The counts must include the references
     * from roots.
     */
    static BitSet find(Heap heap, ReferenceCounts counts) {
        int[] queued = heap.objects()
                .filter(object -> heap.root(heap.names().finalizerRoot(heap.identity(object))) == object)
                .toArray();
        BitSet held = reachedFrom(IntStream.of(queued), counts);
        Map<Integer, Integer> inside = new HashMap<>();
        IntConsumer countInside = object -> inside.merge(object, 1, Integer::sum);
        IntStream.of(queued).forEach(countInside);
        held.stream().forEach(object -> counts.forEachCounted(object, countInside));
        held.andNot(reachedFrom(
                held.stream().filter(object -> heap.count(object) > inside.getOrDefault(object, 0)), counts));
        return held;
    }

    private static BitSet reachedFrom(IntStream objects, ReferenceCounts counts) {
        var reached = new BitSet();
        var pending = new AddressStack();
        objects.forEach(pending::push);
        while (!pending.isEmpty()) {
            int object = pending.pop();
            if (!reached.get(object)) {
                reached.set(object);
                counts.forEachCounted(object, pending::push);
            }
        }
        return reached;
    }
}
