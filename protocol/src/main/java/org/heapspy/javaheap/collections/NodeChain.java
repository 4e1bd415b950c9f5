package org.heapspy.javaheap.collections;

import static org.heapspy.model.ObjectList.NONE;

import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/** A linked list. */
final class NodeChain extends NodeStructure {
    private final IntUnaryOperator first;
    private final Field next;

    NodeChain(Nodes nodes, IntUnaryOperator first, IntToLongFunction count) {
        super(nodes, count);
        this.first = first;
        next = nodes.link("next");
    }

    /** A {@code ConcurrentLinkedDeque}, whose head may lag behind the nodes that were added before it. */
    static NodeChain aroundHead(Nodes nodes, Field head) {
        Field previous = nodes.link("prev");
        Field next = nodes.link("next");
        IntUnaryOperator first = deque -> {
            int[] earliest = {head.target(deque)};
            nodes.follow(earliest[0], previous, new VisitedSet(), node -> {
                // A node that links to itself has left the deque.
                boolean isLinked = next.target(node) != node;
                earliest[0] = isLinked ? node : earliest[0];
                return isLinked;
            });
            return earliest[0];
        };
        return new NodeChain(nodes, first, UNCOUNTED);
    }

    /** The lowest level of a skip list has every entry. */
    static NodeChain belowIndex(Nodes nodes, Nodes indexes, Field head, IntToLongFunction count) {
        Field node = indexes.link("node");
        return new NodeChain(
                nodes, map -> indexes.includes(head.target(map)) ? node.target(head.target(map)) : NONE, count);
    }

    @Override
    void forEachNode(int collection, IntPredicate action) {
        nodes.follow(first.applyAsInt(collection), next, new VisitedSet(), action);
    }
}
