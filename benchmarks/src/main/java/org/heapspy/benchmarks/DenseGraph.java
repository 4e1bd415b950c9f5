package org.heapspy.benchmarks;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** A heap of 3 million objects, half of them nodes that each point to ten others at random. */
public final class DenseGraph {
    private static final int NODES = 1_500_000;
    private static final int LINKS = 10;
    static final Node START = new Node();

    static final class Node {
        final Node[] links = new Node[LINKS];
    }

    private DenseGraph() {}

    public static void main(String[] args) throws IOException {
        link(Stream.concat(Stream.of(START), Stream.generate(Node::new))
                .limit(NODES)
                .toList());
        System.out.println("ready");
        System.in.read();
    }

    private static void link(List<Node> nodes) {
        var random = new Random(1);
        nodes.forEach(node -> Arrays.setAll(node.links, link -> nodes.get(random.nextInt(NODES))));
    }
}
