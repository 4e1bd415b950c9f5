package org.heapspy.browse;

/** A node that starts expanded, because it is its parent's main content. */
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
