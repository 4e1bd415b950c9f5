package org.heapspy.javaheap.collections;

import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;

/** A {@code ConcurrentHashMap}, whose buckets may hold a tree bin, or may have moved to a larger table. */
final class ConcurrentTable extends ChainedTable {
    private final Nodes treeBins;
    private final Nodes forwarders;
    private final Field first;
    private final Field nextTable;

    ConcurrentTable(Nodes nodes, Nodes treeBins, Nodes forwarders, Field table, IntToLongFunction count) {
        super(nodes, table, count);
        this.treeBins = treeBins;
        this.forwarders = forwarders;
        first = treeBins.link("first");
        nextTable = forwarders.link("nextTable");
    }

    @Override
    boolean forEachInBucket(Slots buckets, int index, VisitedSet visited, IntPredicate action) {
        int node = buckets.get(index);
        if (!forwarders.includes(node)) {
            return follow(treeBins.includes(node) ? first.target(node) : node, visited, action);
        }
        // Visit only this bucket's two successors, since the rest of the larger table may hold copies of nodes that are
        // still in this one. Requiring each table to be twice the last bounds the recursion.
        Slots larger = nextTable.slots(node);
        return larger.length() != 2L * buckets.length()
                || (forEachInBucket(larger, index, visited, action)
                        && forEachInBucket(larger, index + buckets.length(), visited, action));
    }
}
