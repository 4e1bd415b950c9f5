package org.heapspy.objects;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.Bytes;
import org.heapspy.model.GcHeader;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.ObjectTable;
import org.heapspy.model.Readings;
import org.heapspy.model.Root;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.TeachingAids;
import org.heapspy.text.ObjectText;
import org.heapspy.text.Printable;

/** Produces the text in the boxes of one heap. */
final class BoxTexts {
    private static final int MOST_FIELDS = 8;
    private static final double WIDEST_TITLE = 150;

    private final HeapSnapshot heap;
    private final ObjectGraph graph;
    private final TeachingAids aids;
    private final boolean showsAddresses;
    private final Map<Integer, BoxText> known = new HashMap<>();

    BoxTexts(ObjectView view) {
        heap = view.analysis().snapshot();
        graph = heap.graph();
        aids = view.aids();
        showsAddresses = !view.fromRoots()
                && heap instanceof ObjectTable
                && IntStream.range(0, graph.size()).anyMatch(this::isToMove);
    }

    BoxText of(int object) {
        return known.computeIfAbsent(object, this::word);
    }

    /** The height of a box, which is the same for all. */
    double height() {
        return BoxText.TITLE_HEIGHT
                + (heap instanceof ObjectTable && !showsAddresses ? 0 : Label.HEIGHT + 1)
                + (heap.followsObjects() ? BoxText.FIELDS_HEIGHT : 2);
    }

    /** The text for all of a scenario's objects, including future ones, so that the layout stays stable. */
    Stream<BoxText> planned() {
        boolean hasMarks = graph.size() > 0
                && (heap.header(0).count() != Readings.UNKNOWN || heap.header(0).age() != Readings.UNKNOWN);
        return (heap instanceof ObjectTable table ? table.schema().shapes() : List.<ObjectTable.Shape>of())
                .stream()
                        .map(shape -> new BoxText(
                                Printable.line(shape.name()),
                                hasMarks ? "0" : "",
                                "",
                                shape.fields().size() > MOST_FIELDS
                                        ? List.of()
                                        : shape.fields().stream()
                                                .map(field -> Printable.line(field.name()))
                                                .toList()));
    }

    /** The legend text for these objects' badges: "count", "age" or empty. */
    String meaningOfMarks(Collection<Integer> objects) {
        return objects.stream()
                .filter(object -> !of(object).mark().isEmpty())
                .map(heap::header)
                .map(header -> {
                    if (header.count() != Readings.UNKNOWN) {
                        return "count";
                    }
                    return isYoung(header) ? "age" : "";
                })
                .max(Comparator.naturalOrder())
                .orElse("");
    }

    /** Whether the boxes show the addresses that their objects will move to. */
    boolean showsAddresses() {
        return showsAddresses;
    }

    private boolean isToMove(int object) {
        return !heap.isOldCopy(object) && heap.header(object).forwarding() != Readings.UNKNOWN;
    }

    /** Formats an address in the same way as the captions. */
    String address(long address) {
        return aids.addressOrigin() == Readings.UNKNOWN
                ? ObjectText.briefAddress(address)
                : Long.toString(address - aids.addressOrigin());
    }

    private BoxText word(int object) {
        GcHeader header = heap.header(object);
        boolean isWritten = aids.writes().stream().anyMatch(write -> write.owner() == graph.address(object));
        boolean showsFields = (!heap.isOldCopy(object) || isWritten)
                && heap.followsObjects()
                && graph.references(object) <= MOST_FIELDS;
        String title = heap.isClass(object) ? ObjectText.title(heap, object) : ObjectText.brief(heap, object);
        return new BoxText(
                heap instanceof ObjectTable ? title : Label.fitted(title, WIDEST_TITLE, true),
                heap instanceof ObjectTable && !heap.isOldCopy(object) ? markOf(object, header) : "",
                detailOf(object, header),
                IntStream.range(0, showsFields ? graph.references(object) : 0)
                        .mapToObj(field -> Printable.line(graph.referenceName(object, field)))
                        .toList());
    }

    private String markOf(int object, GcHeader header) {
        if (header.count() != Readings.UNKNOWN) {
            return Long.toString(header.count());
        } else if (graph.roots().stream()
                .anyMatch(root -> root.kind() == Root.Kind.POSSIBLE_VARIABLE && root.object() == object)) {
            return "pin";
        }
        return isYoung(header) && header.age() > 0 ? Long.toString(header.age()) : "";
    }

    private String detailOf(int object, GcHeader header) {
        if (heap instanceof ObjectTable) {
            return showsAddresses && isToMove(object) ? address(header.forwarding()) : "";
        }
        return heap instanceof RuntimeHeap
                ? ObjectText.briefAddress(graph.address(object))
                : Bytes.text(graph.bytes(object)) + (header.age() > 0 ? " · age " + header.age() : "");
    }

    static boolean isYoung(GcHeader header) {
        return header.generation() == GcHeader.Generation.EDEN || header.generation() == GcHeader.Generation.SURVIVOR;
    }
}
