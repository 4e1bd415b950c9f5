package org.heapspy.javaheap.collections;

import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;

/** A hash table with a chain of nodes in each bucket. The nodes of a tree bin are chained too. */
class ChainedTable extends NodeStructure {
    private final Field table;
    private final Field next;

    ChainedTable(Nodes nodes, Field table, IntToLongFunction count) {
        this(nodes, nodes.link("next"), table, count);
    }

    ChainedTable(Nodes nodes, Field next, Field table, IntToLongFunction count) {
        super(nodes, count);
        this.table = table;
        this.next = next;
    }

    @Override
    void forEachNode(int collection, IntPredicate action) {
        Slots buckets = table.slots(collection);
        var visited = new VisitedSet();
        for (int at = 0; at < buckets.length(); at++) {
            if (!forEachInBucket(buckets, at, visited, action)) {
                return;
            }
        }
    }

    boolean forEachInBucket(Slots buckets, int index, VisitedSet visited, IntPredicate action) {
        return follow(buckets.get(index), visited, action);
    }

    final boolean follow(int first, VisitedSet visited, IntPredicate action) {
        return nodes.follow(first, next, visited, action);
    }

    @Override
    final int backingArray(int collection) {
        return table.slots(collection).array();
    }
}
