package org.heapspy.analysis.objects;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.heapspy.column.Columns;
import org.heapspy.column.IntColumn;
import org.heapspy.column.LongColumn;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;

/** For each object, the references that point to it, in the address order of their owners. */
public final class IncomingReferences {
    /** An object's reference. */
    public record Referrer(int object, int reference) {}

    private final ObjectGraph graph;
    private final LongColumn first;
    private final IntColumn owners;

    /** The references of old copies, which a collector leaves behind, are ignored. */
    IncomingReferences(HeapSnapshot heap) {
        graph = heap.graph();

        Columns index = graph.store().index("incoming", columns -> fill(graph, heap::isOldCopy, columns));
        first = index.longs("first");
        owners = index.ints("owners");
    }

    public long count(int object) {
        return first.get(object + 1) - first.get(object);
    }

    /** The first {@code most} references to an object. */
    public List<Referrer> of(int object, int most) {
        List<Referrer> found = new ArrayList<>();
        int reference = 0;
        for (long at = first.get(object), end = at + Math.min(most, count(object)); at < end; at++) {
            int owner = owners.get(at);
            reference = !found.isEmpty() && owner == owners.get(at - 1) ? reference + 1 : 0;
            while (graph.target(owner, reference) != object) {
                reference++;
            }
            found.add(new Referrer(owner, reference));
        }
        return found;
    }

    private static void fill(ObjectGraph graph, IntPredicate isOldCopy, Columns columns) {
        LongColumn first = columns.newLongs("first", graph.size() + 1L);
        forEachBackwards(graph, isOldCopy, (owner, target) -> first.set(target, first.get(target) + 1));
        for (int object = 1; object <= graph.size(); object++) {
            first.set(object, first.get(object) + first.get(object - 1));
        }
        IntColumn owners = columns.newInts("owners", first.get(graph.size()));
        forEachBackwards(graph, isOldCopy, (owner, target) -> {
            long at = first.get(target) - 1;
            first.set(target, at);
            owners.set(at, owner);
        });
    }

    private interface Visitor {
        void reference(int owner, int target);
    }

    private static void forEachBackwards(ObjectGraph graph, IntPredicate isOldCopy, Visitor visitor) {
        for (int owner = graph.size() - 1; owner >= 0; owner--) {
            for (long slot = graph.firstSlot(owner), end = isOldCopy.test(owner) ? slot : graph.firstSlot(owner + 1);
                    slot < end;
                    slot++) {
                if (graph.targetIn(slot) != ObjectGraph.NONE) {
                    visitor.reference(owner, graph.targetIn(slot));
                }
            }
        }
    }
}
