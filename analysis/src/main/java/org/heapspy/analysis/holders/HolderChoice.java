package org.heapspy.analysis.holders;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.heapspy.model.ObjectGraph;

/**
 * Decides which fields of a path tree are holders in their own right. A field of one object is. A field of many like
 * objects is only if each of them holds far more than there are of them: so 6,000 sessions belong to the map that holds
 * them, while 50 connections that each keep 100,000 statements make that field the holder.
 */
final class HolderChoice {
    private static final int LEAST_PILE = 16;
    private static final int PILE_PER_PLACE = 8;
    private static final int MOST_PLACES = 256;

    /** A name has at most this many fields after a static field, since a longer chain is hard to read. */
    private static final int LONGEST_CHAIN = 2;

    private static final Pattern CONTAINER =
            Pattern.compile(".*(List|Map|Set|Queue|Deque|Stack|Bag|Array|Vector|Table)");

    private final ObjectGraph graph;
    private final List<PathTree.Node> nodes;

    /** By node: the largest count of entries or same-class objects directly under it. */
    private final long[] items;

    /** By node: the nearest holder at or above it. */
    private final List<PathTree.Node> holders = new ArrayList<>();

    private final List<Place> names = new ArrayList<>();

    HolderChoice(PathTree tree, ObjectGraph graph) {
        this.graph = graph;
        nodes = tree.nodes;
        items = new long[nodes.size()];
        for (int id = items.length - 1; id >= 0; id--) {
            PathTree.Node node = nodes.get(id);
            long own = Math.max(node.places, node.entries);
            items[id] = Math.max(items[id], own);
            if (node.parent != null) {
                items[node.parent.id] =
                        Math.max(items[node.parent.id], node.places > node.parent.places ? own : items[id]);
            }
        }
    }

    /** Also handles nodes added to the tree after construction, which hold nothing by themselves. */
    PathTree.Node holderOf(PathTree.Node node) {
        while (holders.size() <= node.id) {
            PathTree.Node next = nodes.get(holders.size());
            PathTree.Node above = next.parent == null ? null : holders.get(next.parent.id);
            boolean isOwn = above == null || (next.kind == PathTree.Kind.FIELD && isHolder(next, above));
            holders.add(isOwn ? next : above);
            names.add(isOwn ? nameOf(next) : names.get(requireNonNull(above).id));
        }
        return holders.get(node.id);
    }

    Place placeOf(PathTree.Node node) {
        return names.get(holderOf(node).id);
    }

    /** Whether a node stands for no more objects than its holder does places. */
    boolean isSingular(PathTree.Node node) {
        return node.places <= holderOf(node).places;
    }

    private boolean isHolder(PathTree.Node field, PathTree.Node above) {
        Place place = requireNonNull(field.place);
        long perPlace = field.id < items.length ? items[field.id] / Math.max(1, field.places) : 0;
        double fan = (double) Math.max(field.places, requireNonNull(field.parent).places) / Math.max(1, above.places);
        if (place.member().startsWith("<")
                || place.member().startsWith("this$")
                || isLink(field)
                || (fan <= 1 && isInsideContainer(field, above))) {
            return false;
        } else if (place.isGeneric()) {
            return names.get(above.id).isGeneric() && perPlace >= Math.max(LEAST_PILE, PILE_PER_PLACE * fan);
        } else if (fan > 1) {
            return fan <= MOST_PLACES && perPlace >= Math.max(LEAST_PILE, PILE_PER_PLACE * fan);
        }
        // A field of a small collection's only entry is not a holder, unless it holds many items itself.
        return perPlace >= LEAST_PILE
                || ((field.places <= 1 || names.get(above.id).kind() == Place.Kind.THREAD)
                        && between(field, above)
                                .noneMatch(node -> node.kind == PathTree.Kind.COLLECTION
                                        && node.entries < LEAST_PILE * node.places));
    }

    /** Whether a field links to an object of its owner's class, such as {@code next}. */
    private boolean isLink(PathTree.Node field) {
        return graph.classOf(field.first) == graph.classOf(requireNonNull(field.parent).first);
    }

    /**
     * Whether this is an internal field of another package's list or map, which the holder above refers to directly.
     */
    private boolean isInsideContainer(PathTree.Node field, PathTree.Node above) {
        String owner = requireNonNull(field.place).className();
        Place user = requireNonNull(above.place);
        return requireNonNull(field.parent).parent == above
                && !user.isGeneric()
                && CONTAINER.matcher(owner).matches()
                && !packageOf(owner).equals(packageOf(user.className()));
    }

    private static String packageOf(String className) {
        return className.substring(0, className.lastIndexOf('.') + 1);
    }

    /** A field reached directly from a static field is named as in Java: {@code Shop.CATALOGUE.prices}. */
    private static Place nameOf(PathTree.Node holder) {
        Deque<String> members = new ArrayDeque<>();
        PathTree.Node at = holder;
        for (;
                at.parent != null
                        && (at.kind == PathTree.Kind.FIELD || at.kind == PathTree.Kind.OBJECT)
                        && members.size() <= LONGEST_CHAIN;
                at = at.parent) {
            Optional.ofNullable(at.place).ifPresent(place -> members.push(place.member()));
        }
        Place anchor = at.kind == PathTree.Kind.ANCHOR ? at.place : null;
        if (anchor == null
                || members.size() > LONGEST_CHAIN
                || Roles.isJdk(anchor.className())
                || anchor.className().isEmpty()
                || (anchor.kind() != Place.Kind.STATIC_FIELD && anchor.kind() != Place.Kind.THREAD_LOCAL)) {
            return requireNonNull(holder.place);
        }
        members.push(anchor.member());
        return new Place(anchor.kind(), anchor.className(), String.join(".", members));
    }

    private static Stream<PathTree.Node> between(PathTree.Node node, PathTree.Node above) {
        return Stream.iterate(node.parent, each -> each != null && each != above, each -> each.parent);
    }
}
