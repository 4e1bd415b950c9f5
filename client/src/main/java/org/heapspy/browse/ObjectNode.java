package org.heapspy.browse;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.heapspy.analysis.holders.Roles;
import org.heapspy.javaheap.BasicType;
import org.heapspy.javaheap.JavaClass;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.javaheap.JavaValue;
import org.heapspy.javaheap.collections.JavaCollections;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Readings;
import org.heapspy.table.Type;
import org.heapspy.text.ObjectText;

/** An object under the name of what leads to it. It opens into its entries or its fields, and last into the references to it. */
public record ObjectNode(String name, int object) implements Node {
    /** A shorter string is shown in full in its own row. */
    private static final int SHORT_TEXT = 60;

    /** Named by its address. */
    public static ObjectNode at(ObjectGraph graph, int object) {
        return new ObjectNode(ObjectText.address(graph.address(object)), object);
    }

    /** A map's entry stands for its value, and has its key as a first child. */
    private record MapEntry(int position, int key, int object) implements Node {
        @Override
        public Line line(Browsing heap) {
            Line value = new ObjectNode("[" + position + "]", object).line(heap);
            return new Line(
                    value.name(),
                    heap.values().value(key).orElseGet(() -> heap.values().of(key)) + " → " + value.value(),
                    heap.values().plain(key) + " → " + value.plain(),
                    value.count(),
                    value.bytes(),
                    value.retainedBytes(),
                    Line.Opening.ON_REQUEST);
        }

        @Override
        public Listing children(Browsing heap) {
            return new ObjectNode("", object).children(heap).under(new ObjectNode("key", key));
        }
    }

    @Override
    public Line line(Browsing heap) {
        if (object == ObjectGraph.NONE) {
            return Line.of(name, "null", Line.Opening.NEVER);
        }
        Line plain = Line.of(name, heap.values().plain(object), Line.Opening.ON_REQUEST)
                .sized(heap.graph().bytes(object), heap.retainedBytes(object));
        try {
            return plain.valued(heap.values().of(object))
                    .counting(heap.isJava() ? heap.analysis().whileUnchanged(() -> entries(heap)) : Readings.UNKNOWN);
        } catch (UncheckedIOException changed) {
            return plain;
        }
    }

    @Override
    public Listing children(Browsing heap) {
        return object == ObjectGraph.NONE ? Listing.EMPTY : contents(heap).above(new Referrers(object));
    }

    /** The object's children, without the row of references to it. */
    public Listing contents(Browsing heap) {
        ObjectGraph graph = heap.graph();
        if (!heap.isJava()) {
            return Listing.of(
                    graph.references(object),
                    reference ->
                            new ObjectNode(graph.referenceName(object, reference), graph.target(object, reference)));
        }
        JavaHeap java = heap.java();
        JavaClass type = java.classOf(object);
        if (!heap.raw() && entries(heap) != Readings.UNKNOWN) {
            return Listing.paged(entries(heap), (from, to) -> entriesBetween(heap, from, to));
        } else if (!heap.raw() && type.elements() == BasicType.BYTE) {
            return Listing.of(List.of(new TextLines(object), new HexLines(object)));
        }
        boolean isString = type.name().equals("java.lang.String");
        if (!heap.raw() && (isString || type.elements() == BasicType.CHAR)) {
            return java.length(isString ? java.reference(object, "value") : object) > SHORT_TEXT
                    ? new TextLines(object).children(heap)
                    : Listing.EMPTY;
        }
        return Listing.paged(
                type.elements() != null
                        ? java.length(object)
                        : java.values(object).count(),
                (from, to) -> java.values(object, from).limit(to - from).map(ObjectNode::nodeOf));
    }

    private static Node nodeOf(JavaValue value) {
        if (value.target() != ObjectGraph.NONE) {
            return new ObjectNode(value.name(), value.target());
        }
        return value.type() == BasicType.OBJECT
                ? Leaf.of(value.name(), ObjectText.of(value))
                : Leaf.ofValue(value.name(), Type.wordFor(value.type()), ObjectText.of(value));
    }

    private long entries(Browsing heap) {
        Roles roles = Roles.of(heap.analysis());
        return roles.of(object) == Roles.Role.COLLECTION ? roles.collections().size(object) : Readings.UNKNOWN;
    }

    private Stream<Node> entriesBetween(Browsing heap, int from, int to) {
        JavaCollections collections = Roles.of(heap.analysis()).collections();
        List<Node> nodes = new ArrayList<>();
        var seen = new AtomicInteger();
        collections.forEach(object, (key, value) -> {
            int position = seen.getAndIncrement();
            if (position >= from) {
                nodes.add(
                        collections.isMap(object)
                                ? new MapEntry(position, key, value)
                                : new ObjectNode("[" + position + "]", value));
            }
            return position + 1 < to;
        });
        return nodes.stream();
    }
}
