package org.heapspy.analysis.inspections;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.BitSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.heapspy.column.Batches;
import org.heapspy.javaheap.BasicType;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.ObjectGraph;

/** Finds text in all strings, and in the arrays of bytes and characters that belong to no string. Case does not matter. */
public final class TextSearch {
    private static final int CHUNK = 1 << 16;
    private static final int LONGEST_STRING = 1 << 24;

    private final JavaHeap heap;
    private final ObjectGraph graph;
    private final String wanted;
    private final String encoded;

    /** What the strings of one part of the heap hold. */
    private record Found(BitSet strings, BitSet theirArrays) {}

    public TextSearch(JavaHeap heap, String text) {
        this.heap = heap;
        graph = heap.graph();
        wanted = text.toLowerCase(Locale.ROOT);
        encoded = new String(wanted.getBytes(UTF_8), ISO_8859_1).toLowerCase(Locale.ROOT);
    }

    /** In address order. It gives up, with a part of them, once {@code isObsolete} holds. */
    public int[] run(BooleanSupplier isObsolete) {
        return heap.whileUnchanged(() -> {
            long[] arrays = new long[graph.size() / Long.SIZE + 1];
            var found = new BitSet();
            boolean[] isString = classesNamed(Set.of("java.lang.String"));
            boolean[] isArray = classesNamed(Set.of("byte[]", "char[]"));
            var ofStrings = new BitSet();
            Batches.onEachCore(graph.size(), (from, to) -> inStrings(from, to, isString, isObsolete))
                    .forEach(part -> {
                        found.or(part.strings);
                        ofStrings.or(part.theirArrays);
                    });
            Batches.inParallel(graph.size(), (from, to) -> {
                for (int object = from; object < to && !isObsolete.getAsBoolean(); object++) {
                    if (isArray[graph.classOf(object)] && !ofStrings.get(object) && indexIn(object) >= 0) {
                        arrays[object / Long.SIZE] |= 1L << object;
                    }
                }
            });
            found.or(BitSet.valueOf(arrays));
            return found.stream().toArray();
        });
    }

    /** Where the text starts in a {@code byte[]}, as UTF-8, or in a {@code char[]}. It is -1 if it is not there. */
    public int indexIn(int array) {
        String text = heap.classOf(array).elements() == BasicType.BYTE ? encoded : wanted;
        for (long from = 0; from + text.length() <= heap.length(array); from += CHUNK) {
            int at = heap.characters(array, (int) from, CHUNK + text.length())
                    .toLowerCase(Locale.ROOT)
                    .indexOf(text);
            if (at >= 0) {
                return (int) from + at;
            }
        }
        return -1;
    }

    private Found inStrings(int from, int to, boolean[] isString, BooleanSupplier isObsolete) {
        var found = new Found(new BitSet(), new BitSet());
        for (int object = from; object < to && !isObsolete.getAsBoolean(); object++) {
            int array = isString[graph.classOf(object)] ? heap.reference(object, "value") : ObjectGraph.NONE;
            if (array != ObjectGraph.NONE) {
                found.theirArrays.set(array);
                if (heap.length(array) >= wanted.length()
                        && heap.text(object, LONGEST_STRING)
                                .orElse("")
                                .toLowerCase(Locale.ROOT)
                                .contains(wanted)) {
                    found.strings.set(object);
                }
            }
        }
        return found;
    }

    private boolean[] classesNamed(Set<String> names) {
        boolean[] named = new boolean[graph.classes().size()];
        heap.classes().forEach(type -> named[type.index()] = names.contains(type.name()));
        return named;
    }
}
