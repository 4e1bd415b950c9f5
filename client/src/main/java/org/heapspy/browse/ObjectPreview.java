package org.heapspy.browse;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.heapspy.javaheap.BasicType;

/** The start of what a Java object holds: its text if it stands for a value, or else its first fields or entries. */
public record ObjectPreview(String text, List<Field> fields, long more) {
    private static final int MOST_FIELDS = 10;
    private static final int LONGEST_TEXT = 1000;

    public record Field(String name, String value, int object) {}

    /** If the heap can no longer be read, the text says why. */
    public static ObjectPreview of(Browsing heap, int object, boolean showsValues) {
        try {
            return heap.isJava()
                    ? heap.analysis().whileUnchanged(() -> read(heap, object, showsValues))
                    : new ObjectPreview("", List.of(), 0);
        } catch (UncheckedIOException e) {
            return new ObjectPreview(String.valueOf(e.getMessage()), List.of(), 0);
        }
    }

    private static ObjectPreview read(Browsing heap, int object, boolean showsValues) {
        Optional<String> text = heap.java().text(object, LONGEST_TEXT).filter(found -> !heap.raw());
        BasicType elements = heap.java().classOf(object).elements();
        if (text.isPresent() || (!heap.raw() && (elements == BasicType.BYTE || elements == BasicType.CHAR))) {
            return new ObjectPreview(
                    showsValues ? text.orElseGet(() -> heap.values().of(object)) : "", List.of(), 0);
        }
        Listing contents = new ObjectNode("", object).contents(heap);
        int shown = Math.min(MOST_FIELDS, contents.count());
        List<Field> fields = shown == 0
                ? List.of()
                : contents.page()
                        .between(0, shown)
                        .map(node -> {
                            Line line = node.line(heap);
                            return new Field(line.name(), showsValues ? line.value() : line.plain(), node.object());
                        })
                        .toList();
        return new ObjectPreview(
                showsValues ? heap.values().value(object).orElse("") : "", fields, contents.count() - shown);
    }
}
