package org.heapspy.browse;

import java.util.List;
import java.util.function.IntFunction;

/** Some objects that have been found, each under a name. */
public record ObjectsNode(String name, int count, IntFunction<Node> nodes) implements Node {
    public static ObjectsNode of(String name, List<? extends Node> nodes) {
        return new ObjectsNode(name, nodes.size(), nodes::get);
    }

    @Override
    public Line line(Browsing heap) {
        return Line.of(name, "", Line.Opening.ON_REQUEST).counting(count);
    }

    @Override
    public Listing children(Browsing heap) {
        return Listing.of(count, nodes);
    }
}
