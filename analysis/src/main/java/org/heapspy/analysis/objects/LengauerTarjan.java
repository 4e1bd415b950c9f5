package org.heapspy.analysis.objects;

import java.nio.IntBuffer;
import java.util.function.DoubleConsumer;
import org.heapspy.model.ArrayStore;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Root;

/**
 * Finds immediate dominators, by Lengauer and Tarjan's simple algorithm with loops in place of recursion. Reachable
 * objects are numbered from 1 in depth-first order, and 0 stands for all the roots together.
 */
final class LengauerTarjan {
    /** By object, or 0 if it is unreachable. */
    final IntBuffer number;

    /** By number. */
    final IntBuffer object;

    /** By number. It holds the parent in the search until the dominator is known. */
    final IntBuffer dominator;

    private final ObjectGraph graph;
    private final DoubleConsumer progress;
    private final IntBuffer semi;

    // Only an edge from a later number needs to wait for the second pass. Most objects have none.
    private final IntBuffer firstEdge;
    private IntBuffer edges;
    private int edgeEnd = 2;
    private int count;

    LengauerTarjan(ObjectGraph graph, DoubleConsumer progress) {
        this.graph = graph;
        this.progress = progress;
        ArrayStore arrays = graph.arrays();
        int size = graph.size() + 1;
        number = arrays.ints(size);
        object = arrays.ints(size);
        dominator = arrays.ints(size);
        semi = arrays.ints(size);
        firstEdge = arrays.ints(size);
        edges = arrays.ints(Math.max(16, size / 4));
        IntBuffer stack = arrays.ints(size);
        for (Root root : graph.roots()) {
            if (root.object() != ObjectGraph.NONE && reach(0, root.object())) {
                search(stack);
            }
        }
        findDominators(stack);
    }

    int reachable() {
        return count;
    }

    /** From the object that was numbered last. The stack holds the next reference of each object above the current one. */
    private void search(IntBuffer stack) {
        int depth = 0;
        int reference = 0;
        for (int at = count; at != 0; ) {
            int from = object.get(at);
            int references = graph.references(from);
            boolean descended = false;
            while (reference < references && !descended) {
                int target = graph.strongTarget(from, reference++);
                descended = target != ObjectGraph.NONE && reach(at, target);
            }
            if (descended) {
                stack.put(depth++, reference);
                reference = 0;
                at = count;
            } else {
                at = dominator.get(at);
                reference = depth == 0 ? 0 : stack.get(--depth);
            }
        }
    }

    /** Follows an edge, and tells whether its target is new. */
    private boolean reach(int from, int target) {
        int to = number.get(target);
        if (to == 0) {
            number.put(target, ++count);
            object.put(count, target);
            dominator.put(count, from);
            semi.put(count, from);
            if ((count & 0xffff) == 0) {
                progress.accept(0.6 * count / graph.size());
            }
            return true;
        } else if (from < to) {
            semi.put(to, Math.min(semi.get(to), from));
        } else if (from > to && semi.get(to) != 0) {
            if (edgeEnd + 2 > edges.capacity()) {
                edges = graph.arrays().ints(2 * edges.capacity()).put(0, edges, 0, edgeEnd);
            }
            edges.put(edgeEnd, from).put(edgeEnd + 1, firstEdge.get(to));
            firstEdge.put(to, edgeEnd);
            edgeEnd += 2;
        }
        return false;
    }

    private void findDominators(IntBuffer stack) {
        IntBuffer ancestor = graph.arrays().ints(count + 1).put(0, dominator, 0, count + 1);
        IntBuffer best = graph.arrays().ints(count + 1);
        IntBuffer bucket = graph.arrays().ints(count + 1);
        for (int at = count; at >= 0; at--) {
            if ((at & 0xffff) == 0) {
                progress.accept(1 - 0.4 * at / Math.max(1, count));
            }
            // A bucket is a list through the dominators, which its members do not need until it is emptied.
            for (int waiting = bucket.get(at); waiting != 0; ) {
                int next = dominator.get(waiting);
                int least = leastOnPath(waiting, at, ancestor, best, stack);
                dominator.put(waiting, semi.get(least) < at ? ~least : at);
                waiting = next;
            }
            int own = semi.get(at);
            for (int edge = firstEdge.get(at); edge != 0 && own != 0; edge = edges.get(edge + 1)) {
                own = Math.min(own, semi.get(leastOnPath(edges.get(edge), at, ancestor, best, stack)));
            }
            semi.put(at, own);
            best.put(at, at);
            if (own != dominator.get(at)) {
                dominator.put(at, bucket.get(own));
                bucket.put(own, at);
            }
        }
        for (int at = 1; at <= count; at++) {
            if (dominator.get(at) < 0) {
                dominator.put(at, dominator.get(~dominator.get(at)));
            }
        }
    }

    /** Of a number and its ancestors that are later than {@code current}, the one with the least semidominator. */
    private int leastOnPath(int from, int current, IntBuffer ancestor, IntBuffer best, IntBuffer stack) {
        int depth = 0;
        for (int at = from; ancestor.get(at) > current; at = ancestor.get(at)) {
            stack.put(depth++, at);
        }
        while (depth > 0) {
            int at = stack.get(--depth);
            int above = ancestor.get(at);
            if (semi.get(best.get(above)) < semi.get(best.get(at))) {
                best.put(at, best.get(above));
            }
            ancestor.put(at, ancestor.get(above));
        }
        return best.get(from);
    }
}
