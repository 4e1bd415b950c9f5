package org.heapspy.analysis.objects;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.heapspy.column.Batches;
import org.heapspy.column.IntColumn;
import org.heapspy.model.ObjectGraph;

/** All objects, largest retained size first, with ties in address order. Sorted lists are then filtered from it. */
public final class RetainedOrder {
    private static final int DIGIT_BITS = 14;

    private final ObjectGraph graph;
    private final IntColumn order;

    /** The objects of each group, in this order. */
    public record Groups(int[] starts, IntColumn members) {
        public int size(int group) {
            return starts[group + 1] - starts[group];
        }

        public int get(int group, int position) {
            return members.get(starts[group] + position);
        }
    }

    private record ByClass(Groups groups) {}

    private RetainedOrder(HeapAnalysis heap) {
        graph = heap.graph();
        Dominators tree = heap.dominators();
        IntColumn sorted = graph.store().ints(graph.size());
        for (int object = 0; object < graph.size(); object++) {
            sorted.set(object, object);
        }
        // A radix sort, from the lowest digit.
        int mask = (1 << DIGIT_BITS) - 1;
        for (int shift = 0; tree.reachableBytes() >> shift > 0; shift += DIGIT_BITS) {
            int low = shift;
            sorted = grouped(
                            graph,
                            sorted,
                            mask + 1,
                            object -> mask - (int) ((tree.retainedBytes(object) >> low) & mask))
                    .members;
        }
        order = sorted;
    }

    /** It waits for the dominators. */
    public static RetainedOrder of(HeapAnalysis heap) {
        return heap.part(RetainedOrder.class, progress -> new RetainedOrder(heap), share -> {});
    }

    public static Groups byClass(HeapAnalysis heap) {
        ObjectGraph graph = heap.graph();
        return heap.part(
                        ByClass.class,
                        progress -> new ByClass(of(heap).by(graph.classes().size(), graph::classOf)),
                        share -> {})
                .groups;
    }

    /** {@code groupOf} gives a number below {@code groups}, or -1 for an object that is in none. Any threads may call it. */
    public Groups by(int groups, IntUnaryOperator groupOf) {
        return grouped(graph, order, groups, groupOf);
    }

    private static Groups grouped(ObjectGraph graph, IntColumn objects, int groups, IntUnaryOperator groupOf) {
        IntColumn keys = graph.store().ints(graph.size());
        Batches.inParallel(graph.size(), (from, to) -> {
            for (int at = from; at < to; at++) {
                keys.set(at, groupOf.applyAsInt(objects.get(at)) + 1);
            }
        });
        int[] starts = new int[groups + 1];
        for (int at = 0; at < graph.size(); at++) {
            starts[keys.get(at)]++;
        }
        starts[0] = 0;
        Arrays.parallelPrefix(starts, Integer::sum);
        int[] next = starts.clone();
        IntColumn members = graph.store().ints(starts[groups]);
        for (int at = 0; at < graph.size(); at++) {
            if (keys.get(at) > 0) {
                members.set(next[keys.get(at) - 1]++, objects.get(at));
            }
        }
        return new Groups(starts, members);
    }
}
