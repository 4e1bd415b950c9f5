package org.heapspy.analysis.objects;

import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.heapspy.column.ColumnStore;
import org.heapspy.column.Columns;
import org.heapspy.column.IntColumn;
import org.heapspy.column.LongColumn;
import org.heapspy.model.ObjectGraph;

/**
 * Finds immediate dominators, by Lengauer and Tarjan's simple algorithm with loops in place of recursion. Objects
 * that have a path are numbered from 1 in depth-first order, and 0 stands for all the roots together.
 */
final class LengauerTarjan {
    /** By object, or 0 if it has no path. */
    final IntColumn number;

    /** By number. */
    final IntColumn object;

    /** By number. It holds the parent in the search until the dominator is known. */
    final IntColumn dominator;

    private final ObjectGraph graph;
    private final ShortestPaths paths;
    private final DoubleConsumer progress;
    private final IntColumn semi;

    // Edges are numbered from 1, and each is a number and the next edge.
    // Only an edge from a later number needs to wait for the second pass. Most objects have none.
    private final LongColumn firstEdge;
    private LongColumn edges;
    private long edgeCount;
    private int count;

    LengauerTarjan(ObjectGraph graph, ShortestPaths paths, Columns columns, DoubleConsumer progress) {
        this.graph = graph;
        this.paths = paths;
        this.progress = progress;
        ColumnStore store = graph.store();
        int size = graph.size() + 1;
        number = columns.newInts("number", size);
        object = columns.newInts("object", size);
        dominator = columns.newInts("dominator", size);
        semi = store.ints(size);
        firstEdge = store.longs(size);
        edges = store.longs(Math.max(16, size / 4));
        IntColumn stack = store.ints(size);
        for (int root = 0; root < graph.roots().size(); root++) {
            if (paths.counts(root) && reach(0, graph.roots().object(root))) {
                search(stack);
            }
        }
        findDominators(stack);
    }

    int reachable() {
        return count;
    }

    /** From the object that was numbered last. The stack holds the next reference of each object above the current one. */
    private void search(IntColumn stack) {
        int depth = 0;
        int reference = 0;
        for (int at = count; at != 0; ) {
            int from = object.get(at);
            long first = graph.firstSlot(from);
            int references = (int) (graph.firstSlot(from + 1) - first);
            boolean strong = references == 0 || paths.isCertainlyStrong(from);
            boolean descended = false;
            while (reference < references && !descended) {
                int target = graph.strongTargetIn(first + reference);
                if (target < ObjectGraph.NONE || !strong) {
                    target = paths.edge(from, first + reference);
                }
                reference++;
                descended = target != ObjectGraph.NONE && reach(at, target);
            }
            if (descended) {
                stack.set(depth++, reference);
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
            number.set(target, ++count);
            object.set(count, target);
            dominator.set(count, from);
            semi.set(count, from);
            if ((count & 0xffff) == 0) {
                progress.accept(0.6 * count / graph.size());
            }
            return true;
        } else if (from < to) {
            semi.set(to, Math.min(semi.get(to), from));
        } else if (from > to && semi.get(to) != 0) {
            edges = edges.withRoom(2 * ++edgeCount + 2, graph.store());
            edges.set(2 * edgeCount, from);
            edges.set(2 * edgeCount + 1, firstEdge.get(to));
            firstEdge.set(to, edgeCount);
        }
        return false;
    }

    private void findDominators(IntColumn stack) {
        IntColumn ancestor = graph.store().ints(count + 1);
        IntStream.rangeClosed(0, count).forEach(at -> ancestor.set(at, dominator.get(at)));
        IntColumn best = graph.store().ints(count + 1);
        IntColumn bucket = graph.store().ints(count + 1);
        for (int at = count; at >= 0; at--) {
            if ((at & 0xffff) == 0) {
                progress.accept(1 - 0.4 * at / Math.max(1, count));
            }
            // A bucket is a list through the dominators, which its members do not need until it is emptied.
            for (int waiting = bucket.get(at); waiting != 0; ) {
                int next = dominator.get(waiting);
                int least = leastOnPath(waiting, at, ancestor, best, stack);
                dominator.set(waiting, semi.get(least) < at ? ~least : at);
                waiting = next;
            }
            int own = semi.get(at);
            for (long edge = firstEdge.get(at); edge != 0 && own != 0; edge = edges.get(2 * edge + 1)) {
                own = Math.min(own, semi.get(leastOnPath((int) edges.get(2 * edge), at, ancestor, best, stack)));
            }
            semi.set(at, own);
            best.set(at, at);
            if (own != dominator.get(at)) {
                dominator.set(at, bucket.get(own));
                bucket.set(own, at);
            }
        }
        for (int at = 1; at <= count; at++) {
            if (dominator.get(at) < 0) {
                dominator.set(at, dominator.get(~dominator.get(at)));
            }
        }
    }

    /** Of a number and its ancestors that are later than {@code current}, the one with the least semidominator. */
    private int leastOnPath(int from, int current, IntColumn ancestor, IntColumn best, IntColumn stack) {
        int depth = 0;
        for (int at = from; ancestor.get(at) > current; at = ancestor.get(at)) {
            stack.set(depth++, at);
        }
        while (depth > 0) {
            int at = stack.get(--depth);
            int above = ancestor.get(at);
            if (semi.get(best.get(above)) < semi.get(best.get(at))) {
                best.set(at, best.get(above));
            }
            ancestor.set(at, ancestor.get(above));
        }
        return best.get(from);
    }
}
