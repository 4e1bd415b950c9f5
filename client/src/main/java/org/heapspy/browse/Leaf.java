package org.heapspy.browse;

/** A row that is not an object: a number, a null or a line of text. */
record Leaf(Line line) implements Node {
    static Leaf ofValue(String name, String plain, String value) {
        return new Leaf(Line.of(name, plain, Line.Opening.NEVER).valued(value));
    }

    static Leaf of(String name, String plain) {
        return ofValue(name, plain, plain);
    }

    @Override
    public Line line(Browsing heap) {
        return line;
    }

    @Override
    public Listing children(Browsing heap) {
        return Listing.EMPTY;
    }
}
