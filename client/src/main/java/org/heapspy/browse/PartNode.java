package org.heapspy.browse;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.heapspy.analysis.holders.Holder;
import org.heapspy.analysis.holders.HolderParts;
import org.heapspy.analysis.holders.Place;
import org.heapspy.analysis.holders.Roles;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Readings;
import org.heapspy.model.Root;
import org.heapspy.text.HolderText;
import org.heapspy.text.ObjectText;

/**
 * A holder or one of its parts. A holder opens into the collections that its places refer to, followed by its parts. A
 * part opens into its instances.
 */
public record PartNode(HolderParts.Part part) implements Node {
    /** A {@code ThreadLocal}'s value is fewer than this many references from its thread. */
    private static final int FARTHEST_THREAD = 8;

    private static final int MOST_PARTS = 100;

    @Override
    public Line line(Browsing heap) {
        Holder holder = part.holder();
        if (part.parent().isPresent()) {
            return Line.of(HolderText.of(part), "in " + HolderText.name(holder), Line.Opening.ON_REQUEST)
                    .counting(part.instances())
                    .sized(Readings.UNKNOWN, part.bytes());
        }
        return Line.of(HolderText.name(holder), HolderText.summary(holder), Line.Opening.ON_REQUEST)
                .counting(holder.entries() > 0 ? holder.entries() : holder.instances())
                .sized(Readings.UNKNOWN, holder.retainedBytes());
    }

    @Override
    public Listing children(Browsing heap) {
        IntUnaryOperator instances =
                HolderParts.of(heap.analysis(), share -> {}).instancesOf(part);
        Listing own = Listing.of(part.instances(), position -> {
            int object = instances.applyAsInt(position);
            if (part.parent().isPresent()) {
                return ObjectNode.at(heap.graph(), object);
            }
            var node = new ObjectNode(placeOf(heap, object), object);
            return position == 0 && (part.instances() == 1 || 2 * heap.retainedBytes(object) > part.bytes())
                    ? new Opened(node)
                    : node;
        });
        List<Node> below = part.parent().isPresent()
                ? List.of()
                : part.children().stream()
                        .limit(MOST_PARTS)
                        .<Node>map(PartNode::new)
                        .toList();
        return own.count() == 0 && below.size() == 1
                ? Listing.of(List.of(new Opened(below.get(0))))
                : new Listing(List.of(), own.count(), own.page(), below);
    }

    /** A label that distinguishes this instance of the holder's place from the others. */
    private String placeOf(Browsing heap, int object) {
        ShortestPaths paths = heap.analysis().paths();
        Place.Kind kind = part.holder().place().kind();
        int start = object;
        for (int step = 0;
                kind == Place.Kind.THREAD_LOCAL && step < FARTHEST_THREAD && paths.parent(start) != ObjectGraph.NONE;
                step++) {
            start = paths.parent(start);
        }
        if (paths.parent(start) == ObjectGraph.NONE) {
            Root root = paths.rootOf(start);
            return root.name().isEmpty() ? ObjectText.of(root) : root.name();
        }
        int parent = paths.parent(object);
        return Roles.of(heap.analysis()).of(parent).hasFields()
                ? ObjectText.reference(heap.analysis().snapshot(), parent, paths.referenceTo(object))
                : ObjectText.address(heap.graph().address(object));
    }
}
