package org.heapspy.analysis.objects;

import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.heapspy.column.IntColumn;
import org.heapspy.model.ObjectGraph;

/** Picks and orders the objects with the largest figures, in a binary heap that is no larger than the result. */
final class Largest {
    private final IntToLongFunction figure;
    private final IntColumn heap;
    private int size;

    private Largest(IntToLongFunction figure, IntColumn heap) {
        this.figure = figure;
        this.heap = heap;
    }

    static int[] of(ObjectGraph graph, IntStream objects, IntToLongFunction figure, int most) {
        var kept = new Largest(figure, graph.store().ints(Math.min(most, graph.size())));
        objects.forEach(object -> {
            if (kept.size < most) {
                kept.add(object);
            } else if (most > 0 && kept.isLess(kept.heap.get(0), object)) {
                kept.replaceLeast(object);
            }
        });
        int[] ordered = new int[kept.size];
        while (kept.size > 0) {
            ordered[--kept.size] = kept.heap.get(0);
            kept.replaceLeast(kept.heap.get(kept.size));
        }
        return ordered;
    }

    private void add(int object) {
        int at = size++;
        for (; at > 0 && isLess(object, heap.get((at - 1) / 2)); at = (at - 1) / 2) {
            heap.set(at, heap.get((at - 1) / 2));
        }
        heap.set(at, object);
    }

    private void replaceLeast(int object) {
        int at = 0;
        for (int child = 1; child < size; child = 2 * at + 1) {
            child += child + 1 < size && isLess(heap.get(child + 1), heap.get(child)) ? 1 : 0;
            if (!isLess(heap.get(child), object)) {
                break;
            }
            heap.set(at, heap.get(child));
            at = child;
        }
        heap.set(at, object);
    }

    private boolean isLess(int one, int other) {
        long difference = figure.applyAsLong(one) - figure.applyAsLong(other);
        return difference < 0 || (difference == 0 && one > other);
    }
}
