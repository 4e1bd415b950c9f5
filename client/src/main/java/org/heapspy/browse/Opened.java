package org.heapspy.browse;

/** A node that is open from the start, because it is what its parent is about. */
public record Opened(Node node) implements Node {
    @Override
    public Line line(Browsing heap) {
        Line line = node.line(heap);
        return line.opening() == Line.Opening.NEVER ? line : line.opening(Line.Opening.AT_ONCE);
    }

    @Override
    public Listing children(Browsing heap) {
        return node.children(heap);
    }

    @Override
    public int object() {
        return node.object();
    }
}
