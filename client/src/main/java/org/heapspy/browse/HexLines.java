package org.heapspy.browse;

import org.heapspy.javaheap.JavaHeap;
import org.heapspy.text.ValueText;

/** A {@code byte[]} in hexadecimal, each line named by its offset. */
record HexLines(int object) implements Node {
    private static final int WIDTH = 16;

    @Override
    public Line line(Browsing heap) {
        return Line.of("As hex", "", Line.Opening.ON_REQUEST);
    }

    @Override
    public Listing children(Browsing heap) {
        JavaHeap java = heap.java();
        return Listing.of(
                (java.length(object) + WIDTH - 1L) / WIDTH,
                line -> Leaf.ofValue(
                        "%08x".formatted(line * WIDTH),
                        "",
                        ValueText.hex(java, object, line * WIDTH, WIDTH) + "    "
                                + java.characters(object, line * WIDTH, WIDTH).replaceAll("[^ -~]", "·")));
    }
}
