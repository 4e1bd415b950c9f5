package org.heapspy.browse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.heapspy.analysis.inspections.CommonValues;
import org.heapspy.analysis.inspections.TextSearch;
import org.heapspy.analysis.objects.ClassTotals;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.ObjectGraph;
import org.heapspy.text.ObjectText;
import org.heapspy.text.ValueText;

/** Finds, in the whole heap, the object at an address, the classes with some text in their names, and the strings and arrays that contain it. */
public final class HeapSearch {
    private static final Pattern ADDRESS = Pattern.compile("(?i)0x(\\p{XDigit}{1,16})");

    /** Shorter text matches too many strings to be useful. */
    private static final int LEAST_TEXT = 2;

    private static final int BEFORE_MATCH = 20;
    private static final int AROUND_MATCH = 200;

    /** An array, shown at the place where it has the text. */
    private record Match(TextSearch search, int object) implements Node {
        @Override
        public Line line(Browsing heap) {
            Line line = ObjectNode.at(heap.graph(), object).line(heap);
            if (heap.java().classOf(object).elements() == null) {
                return line;
            }
            int from = Math.max(0, search.indexIn(object) - BEFORE_MATCH);
            return line.valued(line.plain() + " "
                    + ValueText.quoted(
                            (from > 0 ? "…" : "") + new CommonValues(heap.java()).textOf(object, from, AROUND_MATCH)));
        }

        @Override
        public Listing children(Browsing heap) {
            return new ObjectNode("", object).children(heap);
        }
    }

    private HeapSearch() {}

    /** The object that covers an address such as {@code 0x7f0010}, or {@link ObjectGraph#NONE}. */
    public static int objectAt(ObjectGraph graph, String text) {
        Matcher address = ADDRESS.matcher(text);
        return address.matches() ? graph.at(Long.parseUnsignedLong(address.group(1), 16)) : ObjectGraph.NONE;
    }

    /**
     * {@code typed} must be in lower case. In double quotes it is searched only as text. Stops once {@code isObsolete}
     * is true.
     */
    public static List<Node> find(HeapAnalysis heap, String typed, BooleanSupplier isObsolete) {
        ObjectGraph graph = heap.graph();
        String text = typed.replaceAll("^\"|\"$", "");
        List<Node> found = new ArrayList<>();
        if (objectAt(graph, typed) != ObjectGraph.NONE) {
            found.add(ObjectNode.at(graph, objectAt(graph, typed)));
            return found;
        }
        if (heap.snapshot() instanceof JavaHeap java && text.length() >= LEAST_TEXT) {
            var search = new TextSearch(java, text);
            int[] objects = heap.dominators().largestOf(IntStream.of(search.run(isObsolete)), Integer.MAX_VALUE);
            if (objects.length > 0) {
                found.add(new ObjectsNode(
                        "Strings and arrays with that text", objects.length, at -> new Match(search, objects[at])));
            }
        } else if (!(heap.snapshot() instanceof JavaHeap)) {
            IntStream.range(0, graph.size())
                    .filter(object -> ObjectText.brief(heap.snapshot(), object).equalsIgnoreCase(typed))
                    .forEach(object -> found.add(new ObjectNode(ObjectText.title(heap.snapshot(), object), object)));
        }
        ClassTotals.of(heap).stream()
                .filter(type -> type.name().toLowerCase(Locale.ROOT).contains(typed))
                .forEach(type -> found.add(new ClassNode(type)));
        return found.size() == 1 ? List.of(new Opened(found.get(0))) : found;
    }
}
