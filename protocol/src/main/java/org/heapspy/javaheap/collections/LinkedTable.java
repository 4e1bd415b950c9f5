package org.heapspy.javaheap.collections;

import java.util.function.IntPredicate;

/** A {@code LinkedHashMap}, whose nodes are also linked in its order. */
final class LinkedTable extends ChainedTable {
    private final Nodes linked;
    private final Field head;
    private final Field after;
    private final Field count;

    LinkedTable(Nodes nodes, Nodes linked, Field table, Field head, Field count) {
        super(nodes, table, count::number);
        this.linked = linked;
        this.head = head;
        this.count = count;
        after = linked.link("after");
    }

    @Override
    void forEachNode(int collection, IntPredicate action) {
        var given = new VisitedSet();
        // Unsynchronized reads of a map in access order break its links, but leave its table whole.
        if (linked.follow(head.target(collection), after, given, action) && given.size() != count.number(collection)) {
            super.forEachNode(collection, node -> !given.add(node) || action.test(node));
        }
    }
}
