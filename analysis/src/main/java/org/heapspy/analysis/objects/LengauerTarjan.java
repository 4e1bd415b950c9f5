package org.heapspy.analysis.objects;

import java.util.function.DoubleConsumer;
import org.heapspy.column.Bits;
import org.heapspy.column.ColumnStore;
import org.heapspy.column.IntColumn;
import org.heapspy.column.LongColumn;
import org.heapspy.model.ObjectGraph;

/**
 * Finds immediate dominators, by Lengauer and Tarjan's simple algorithm with loops in place of recursion. Objects
 * that have a path are numbered from 1 in depth-first order, and 0 stands for all the roots together.
 */
final class LengauerTarjan {
    // Each node has four adjacent ints, so that they cost one cache miss. Each int is reused in later phases.
    /** In turn: the parent in the depth-first search, an ancestor after path compression, and the node's object. */
    private static final int ANCESTOR = 0;
    /** The semidominator. Later, the least semidominator on the path up to {@link #ANCESTOR}. */
    private static final int SEMI = 1;
    /** The first edge from a higher-numbered node. Later, the node that has the least semidominator on that path. */
    private static final int LEAST = 2;
    /**
     * In turn: the search's next reference, the head of the node's bucket, the next node in the bucket that it is in,
     * and the immediate dominator.
     */
    private static final int LINK = 3;

    private static final long MOST_EDGES = 0xffffffffL;
    private static final int LOOKAHEAD = 64;
    private static final int ANCESTORS_PREFETCHED = 4;

    private final ObjectGraph graph;
    private final ShortestPaths paths;
    private final DoubleConsumer progress;
    private final Bits seen;
    private final IntColumn numbers;
    private final IntColumn objects;
    private final IntColumn nodes;

    /**
     * Edges to visited objects, as pairs of source node and target object. They are batched so that cache misses
     * overlap.
     */
    private final int[] pending = new int[1024];

    private final int[] semis = new int[pending.length / 2];
    private int pendingEnd;

    /**
     * Linked lists of the edges from higher-numbered nodes, indexed from 1. The high half of an entry is the next edge
     * to the same target, and the low half is the source node. Most objects have none.
     */
    private LongColumn edges;

    private long edgeCount;
    private int count;

    /**
     * Until the tree is written to them, {@code order} and {@code ends} serve as work space, since fresh memory is slow.
     * {@code ends} must have room for every object, whether it has a path or not.
     */
    LengauerTarjan(ObjectGraph graph, ShortestPaths paths, IntColumn order, IntColumn ends, DoubleConsumer progress) {
        this.graph = graph;
        this.paths = paths;
        this.progress = progress;
        ColumnStore store = graph.store();
        seen = Bits.scratch(store, graph.size());
        numbers = ends;
        objects = order;
        nodes = store.ints(4 * (paths.reached() + 1L));
        edges = store.longs(16 + paths.reached() / 8);
        for (int root = 0; root < graph.roots().size(); root++) {
            if (paths.counts(root) && reach(0, graph.roots().object(root))) {
                search();
            }
        }
        addPendingEdges();
        findDominators();
    }

    /** Writes the tree in preorder, from position 1: each object, and the position after the last of those that it dominates. */
    void writeTree() {
        IntColumn order = objects;
        IntColumn ends = numbers;
        // SEMI is reused: first for the number of nodes dominated, then for the position of the next child.
        for (int at = 0; at <= count; at++) {
            set(at, SEMI, 0);
            set(at, ANCESTOR, objects.get(at));
        }
        for (int at = count; at > 0; at--) {
            int above = get(at, LINK);
            set(above, SEMI, get(above, SEMI) + get(at, SEMI) + 1);
        }
        ends.set(0, count + 1);
        set(0, SEMI, 1);
        for (int at = 1; at <= count; at++) {
            int above = get(at, LINK);
            int position = get(above, SEMI);
            int end = position + get(at, SEMI) + 1;
            set(above, SEMI, end);
            set(at, SEMI, position + 1);
            order.set(position, get(at, ANCESTOR));
            ends.set(position, end);
        }
    }

    private int get(int number, int field) {
        return nodes.get(4L * number + field);
    }

    private void set(int number, int field, int value) {
        nodes.set(4L * number + field, value);
    }

    /** Searches depth-first from the object that was numbered last. */
    private void search() {
        for (int at = count; at != 0; ) {
            int from = objects.get(at);
            long first = graph.firstSlot(from);
            long end = graph.firstSlot(from + 1);
            long slot = first + get(at, LINK);
            boolean strong = slot == end || paths.isCertainlyStrong(from);
            boolean descended = false;
            for (; slot < end && !descended; slot++) {
                int target = graph.strongTargetIn(slot);
                if (target < ObjectGraph.NONE || !strong) {
                    target = paths.edge(from, slot);
                }
                descended = target != ObjectGraph.NONE && reach(at, target);
            }
            set(at, LINK, descended ? (int) (slot - first) : 0);
            at = descended ? count : get(at, ANCESTOR);
        }
    }

    /** Follows an edge, and tells whether its target is new. */
    private boolean reach(int from, int target) {
        if (seen.get(target)) {
            pending[pendingEnd++] = from;
            pending[pendingEnd++] = target;
            if (pendingEnd == pending.length) {
                addPendingEdges();
            }
            return false;
        }
        seen.set(target);
        numbers.set(target, ++count);
        objects.set(count, target);
        set(count, ANCESTOR, from);
        set(count, SEMI, from);
        if ((count & 0xffff) == 0) {
            progress.accept(0.6 * count / graph.size());
        }
        return true;
    }

    private void addPendingEdges() {
        for (int at = 1; at < pendingEnd; at += 2) {
            pending[at] = numbers.get(pending[at]);
        }
        for (int at = 0; at < pendingEnd; at += 2) {
            semis[at >> 1] = get(pending[at + 1], SEMI);
        }
        edges = edges.withRoom(edgeCount + pendingEnd, graph.store());
        for (int at = 0; at < pendingEnd; at += 2) {
            int to = pending[at + 1];
            if (pending[at] < to) {
                set(to, SEMI, Math.min(get(to, SEMI), pending[at]));
            } else if (pending[at] > to && semis[at >> 1] != 0) {
                edges.set(++edgeCount, (long) get(to, LEAST) << Integer.SIZE | pending[at]);
                set(to, LEAST, (int) edgeCount);
            }
        }
        if (edgeCount > MOST_EDGES) {
            throw new IllegalStateException("The heap has more than 4 billion references to shared objects.");
        }
        pendingEnd = 0;
    }

    private void findDominators() {
        for (int at = count; at >= 0; at--) {
            if ((at & 0xffff) == 0) {
                progress.accept(1 - 0.4 * at / Math.max(1, count));
            }
            if (((at + 1) & (LOOKAHEAD - 1)) == 0 && edgeCount > count) {
                prefetchEdgesOf(at);
            }
            for (int waiting = get(at, LINK); waiting != 0; ) {
                int next = get(waiting, LINK);
                set(waiting, LINK, leastSemiOnPath(waiting, at) < at ? ~get(waiting, LEAST) : at);
                waiting = next;
            }
            int semi = get(at, SEMI);
            for (long edge = get(at, LEAST) & MOST_EDGES; edge != 0 && semi != 0; ) {
                long both = edges.get(edge);
                semi = Math.min(semi, leastSemiOnPath((int) both, at));
                edge = both >>> Integer.SIZE;
            }
            set(at, SEMI, semi);
            set(at, LEAST, at);
            if (semi == get(at, ANCESTOR)) {
                set(at, LINK, semi);
            } else {
                set(at, LINK, get(semi, LINK));
                set(semi, LINK, at);
            }
        }
        for (int at = 1; at <= count; at++) {
            if (get(at, LINK) < 0) {
                set(at, LINK, get(~get(at, LINK), LINK));
            }
        }
    }

    /**
     * In a dense graph, each edge costs several misses of the cache, one after the other. This reads the same memory for the next numbers
     * beforehand, in loops whose reads do not wait for each other.
     */
    private void prefetchEdgesOf(int highest) {
        int lists = 0;
        for (int at = highest; at > highest - LOOKAHEAD; at--) {
            pending[lists] = get(at, LEAST);
            lists += pending[lists] == 0 ? 0 : 1;
        }
        int end = LOOKAHEAD;
        while (lists > 0 && end + lists <= pending.length) {
            int unfinished = 0;
            for (int list = 0; list < lists; list++) {
                long both = edges.get(pending[list] & MOST_EDGES);
                int next = (int) (both >>> Integer.SIZE);
                pending[end++] = (int) both;
                pending[unfinished] = next;
                unfinished += (next | -next) >>> (Integer.SIZE - 1);
            }
            lists = unfinished;
        }
        for (int step = 0; step < ANCESTORS_PREFETCHED; step++) {
            for (int at = LOOKAHEAD; at < end; at++) {
                pending[at] = get(pending[at], ANCESTOR);
            }
        }
    }

    /**
     * The least semidominator among a node and its ancestors numbered above {@code current}, with path compression.
     * {@code numbers} is no longer needed, so it is reused as the stack.
     */
    private int leastSemiOnPath(int from, int current) {
        int depth = 0;
        for (int at = from; get(at, ANCESTOR) > current; at = get(at, ANCESTOR)) {
            numbers.set(depth++, at);
        }
        while (depth > 0) {
            int at = numbers.get(--depth);
            int above = get(at, ANCESTOR);
            if (get(above, SEMI) < get(at, SEMI)) {
                set(at, SEMI, get(above, SEMI));
                set(at, LEAST, get(above, LEAST));
            }
            set(at, ANCESTOR, get(above, ANCESTOR));
        }
        return get(from, SEMI);
    }
}
