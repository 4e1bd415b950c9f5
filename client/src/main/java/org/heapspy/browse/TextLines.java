package org.heapspy.browse;

import java.util.stream.IntStream;
import org.heapspy.analysis.inspections.CommonValues;
import org.heapspy.javaheap.BasicType;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.Counts;
import org.heapspy.text.ValueText;

/** A string, a {@code char[]} or a {@code byte[]} as lines of text, each named by its offset. */
record TextLines(int object) implements Node {
    private static final int WIDTH = 80;

    @Override
    public Line line(Browsing heap) {
        return Line.of("As text", "", Line.Opening.ON_REQUEST);
    }

    @Override
    public Listing children(Browsing heap) {
        JavaHeap java = heap.java();
        if (java.classOf(object).elements() != null) {
            return Listing.of(
                    (java.length(object) + WIDTH - 1L) / WIDTH,
                    line -> lineAt(
                            line,
                            new CommonValues(java)
                                    .textOf(
                                            object,
                                            startOf(java, line),
                                            startOf(java, line + 1L) - startOf(java, line))));
        }
        int length = java.length(java.reference(object, "value"))
                >> java.primitive(object, "coder").orElse(0);
        return Listing.paged((length + WIDTH - 1L) / WIDTH, (from, to) -> {
            String text =
                    java.text(object, (int) Math.min(length, (long) to * WIDTH)).orElse("");
            return IntStream.range(from, to)
                    .mapToObj(line -> lineAt(
                            line,
                            text.substring(
                                    Math.min(text.length(), line * WIDTH),
                                    Math.min(Math.min(length, text.length()), (line + 1) * WIDTH))));
        });
    }

    /** A line does not start in the middle of a character of UTF-8. */
    private int startOf(JavaHeap java, long line) {
        int start = (int) Math.min(java.length(object), line * WIDTH);
        boolean isBytes = java.classOf(object).elements() == BasicType.BYTE;
        return start
                + (int) java.characters(object, start, isBytes && line > 0 ? 3 : 0)
                        .chars()
                        .takeWhile(each -> (each & 0xc0) == 0x80)
                        .count();
    }

    private static Node lineAt(int line, String text) {
        return Leaf.ofValue(Counts.text((long) line * WIDTH), "", ValueText.escaped(text));
    }
}
