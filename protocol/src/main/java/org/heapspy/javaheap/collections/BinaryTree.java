package org.heapspy.javaheap.collections;

import java.util.function.IntPredicate;

/** A {@code TreeMap}. */
final class BinaryTree extends NodeStructure {
    private final Field root;
    private final Field left;
    private final Field right;

    BinaryTree(Nodes nodes, Field root, Field count) {
        super(nodes, count::number);
        this.root = root;
        left = nodes.link("left");
        right = nodes.link("right");
    }

    @Override
    void forEachNode(int collection, IntPredicate action) {
        var visited = new VisitedSet();
        var above = new IntStack();
        IntPredicate descend = node -> {
            above.push(node);
            return true;
        };
        nodes.follow(root.target(collection), left, visited, descend);
        while (!above.isEmpty()) {
            int node = above.pop();
            if (!action.test(node)) {
                return;
            }
            nodes.follow(right.target(node), left, visited, descend);
        }
    }
}
