package org.heapspy.javaheap.collections;

import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import org.heapspy.model.Readings;

/** A collection with a node for each entry. */
abstract class NodeStructure extends Structure {
    /** The count of a collection that has no size field. */
    static final IntToLongFunction UNCOUNTED = collection -> Readings.UNKNOWN;

    final Nodes nodes;
    private final IntToLongFunction count;

    NodeStructure(Nodes nodes, IntToLongFunction count) {
        this.nodes = nodes;
        this.count = count;
    }

    /** Gives each node once, until the action returns false. */
    abstract void forEachNode(int collection, IntPredicate action);

    @Override
    final void forEach(int collection, EntryVisitor visitor) {
        forEachNode(collection, node -> nodes.visit(node, visitor));
    }

    @Override
    final long size(int collection) {
        long own = count.applyAsLong(collection);
        return isPossible(own, nodes.key().graph().size()) ? own : super.size(collection);
    }
}
