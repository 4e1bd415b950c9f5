package org.heapspy.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.heapspy.analysis.holders.Roles;
import org.heapspy.analysis.inspections.CommonValues;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.javaheap.BasicType;
import org.heapspy.javaheap.JavaClass;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.Counts;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/** An object on one line, with its value or a preview of its fields or elements. The values may be secret. */
public final class ValueText {
    private static final int LONGEST_COPIED = 16 << 20;
    private static final int LONGEST = 400;
    private static final int LONGEST_INSIDE = 80;
    private static final int PREVIEWED = 4;
    private static final int PREVIEWED_BYTES = 16;
    private static final Set<String> WRAPPERS =
            Set.of("java.lang.ref.Reference", "java.util.Optional", "java.util.concurrent.atomic.AtomicReference");

    private final HeapSnapshot snapshot;
    private final @Nullable JavaHeap java;
    private final Roles roles;

    public ValueText(HeapAnalysis analysis) {
        snapshot = analysis.snapshot();
        java = JavaHeap.of(snapshot).orElse(null);
        roles = Roles.of(analysis);
    }

    /** Its class and its length, with no value. */
    public String plain(int object) {
        if (object == ObjectGraph.NONE) {
            return "null";
        }
        String title = ObjectText.title(snapshot, object);
        JavaHeap heap = java;
        try {
            return heap == null || heap.classOf(object).elements() == null
                    ? title
                    : title.replaceFirst("\\[", "[" + Counts.text(heap.whileUnchanged(() -> heap.length(object))));
        } catch (UncheckedIOException changed) {
            return title;
        }
    }

    /** Throws {@link UncheckedIOException} if the dump has changed. */
    public String of(int object) {
        return java == null || object == ObjectGraph.NONE || java.isClass(object)
                ? plain(object)
                : java.whileUnchanged(() -> whole(java, object));
    }

    /** As {@link #of}, without the preview of fields or elements. */
    public String brief(int object) {
        return java == null || object == ObjectGraph.NONE
                ? plain(object)
                : java.whileUnchanged(() -> value(java, object, LONGEST_INSIDE).orElse(plain(object)));
    }

    /** Present if the object stands for one value. */
    public Optional<String> value(int object) {
        return java == null ? Optional.empty() : java.whileUnchanged(() -> value(java, object, LONGEST));
    }

    /** All of a string, with no quotes. Empty for any other object. */
    public static Optional<String> whole(HeapSnapshot heap, int object) {
        return JavaHeap.of(heap)
                .filter(java -> object != ObjectGraph.NONE)
                .flatMap(java -> java.whileUnchanged(() -> java.text(object, LONGEST_COPIED)));
    }

    public static String quoted(String text) {
        return '"' + escaped(text) + '"';
    }

    public static String escaped(String text) {
        return Printable.text(text.replace("\n", "\\n")
                .replace("\r", "\\r")
                .replace("\t", "\\t")
                .replace('\0', '·'));
    }

    private String whole(JavaHeap heap, int object) {
        JavaClass type = heap.classOf(object);
        Optional<String> value = value(heap, object, LONGEST);
        if (value.isPresent()) {
            return value.get();
        } else if (type.elements() != null) {
            return plain(object) + " " + elements(heap, object);
        } else if (roles.of(object) == Roles.Role.COLLECTION
                && roles.collections().size(object) != Readings.UNKNOWN) {
            return plain(object) + " " + entries(object);
        } else if (type.lineage().anyMatch(above -> WRAPPERS.contains(above.name()))) {
            return plain(object) + " of "
                    + brief(heap.reference(object, type.field("referent").isPresent() ? "referent" : "value"));
        }
        // Strings say most about an object, so they come first.
        List<String> fields = heap.values(object)
                .filter(field -> field.type() != BasicType.OBJECT || field.target() != ObjectGraph.NONE)
                .sorted(Comparator.comparing(field -> field.type() != BasicType.OBJECT))
                .flatMap(field -> (field.type() == BasicType.OBJECT
                                ? value(heap, field.target(), LONGEST_INSIDE)
                                : Optional.of(ObjectText.of(field)))
                        .map(text -> Printable.line(field.name() + "=" + text)).stream())
                .limit(PREVIEWED + 1)
                .toList();
        return plain(object) + (fields.isEmpty() ? "" : " " + listed(fields, "{", "}"));
    }

    private Optional<String> value(JavaHeap heap, int object, int most) {
        return new CommonValues(heap).of(object).map(value -> {
            String all = value.toString();
            String text = escaped(all.length() > most ? all.substring(0, most) + "…" : all);
            JavaClass type = heap.classOf(object);
            if (type.name().equals("java.lang.String")) {
                return '"' + text + '"';
            }
            return JavaHeap.isBox(type) || type.isOrExtends("java.lang.Enum") ? text : plain(object) + " " + text;
        });
    }

    private String elements(JavaHeap heap, int array) {
        BasicType type = heap.classOf(array).elements();
        if (type == BasicType.BYTE || type == BasicType.CHAR) {
            // The unused end of a buffer is all zeros.
            String text = new CommonValues(heap).textOf(array, 0, LONGEST).replaceFirst("\0++$", "");
            if (type == BasicType.CHAR
                    || (!text.isEmpty() && Printable.text(text).indexOf('\ufffd') < 0)) {
                return quoted(text + (text.length() == LONGEST ? "…" : ""));
            }
            return hex(heap, array, 0, PREVIEWED_BYTES) + (heap.length(array) > PREVIEWED_BYTES ? " …" : "");
        }
        return listed(
                heap.values(array)
                        .limit(PREVIEWED + 1)
                        .map(item -> type == BasicType.OBJECT ? brief(item.target()) : ObjectText.of(item))
                        .toList(),
                "[",
                "]");
    }

    /** Some of a {@code byte[]}. */
    public static String hex(JavaHeap heap, int array, int from, int most) {
        return HexFormat.ofDelimiter(" ")
                .formatHex(heap.characters(array, from, most).getBytes(ISO_8859_1));
    }

    private String entries(int collection) {
        boolean isMap = roles.collections().isMap(collection);
        List<String> first = new ArrayList<>();
        roles.collections()
                .forEach(
                        collection,
                        (key, value) -> first.add((isMap ? brief(key) + " → " : "") + brief(value))
                                && first.size() <= PREVIEWED);
        return isMap ? listed(first, "{", "}") : listed(first, "[", "]");
    }

    private static String listed(List<String> items, String open, String close) {
        return items.stream()
                .limit(PREVIEWED)
                .collect(Collectors.joining(", ", open, (items.size() > PREVIEWED ? ", …" : "") + close));
    }
}
