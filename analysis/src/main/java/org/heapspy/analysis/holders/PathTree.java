package org.heapspy.analysis.holders;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.column.LongMap;
import org.heapspy.model.ObjectGraph;
import org.jspecify.annotations.Nullable;

/**
 * The paths of all objects, merged where they differ only in an index, a key, or which of many like objects they pass
 * through. Each object belongs to one node. A field that recurs on a path leads back to its first node, so a list is one node.
 */
final class PathTree {
    private static final int MOST_NODES = 250_000;
    private static final int DEEPEST = 300;

    enum Kind {
        ANCHOR,
        FIELD,
        /** A collection, with its internal objects and nested collections. */
        COLLECTION,
        /** Arrays, references and other containers that are not counted. */
        INSIDE,
        /** Objects of one class, with whatever they hold that has no node of its own. */
        OBJECT
    }

    static final class Node {
        final int id;
        final Kind kind;
        final @Nullable Node parent;
        final int depth;

        /** Of an anchor or a field. */
        final @Nullable Place place;

        /** The first object that entered it, which has the shortest path. */
        final int first;

        private final long key;

        int last;

        /** How many instances of the place it stands for. */
        long places;

        /** Of its collections. */
        long entries;

        private int lastInstance = ObjectGraph.NONE;
        private long lastChildKey = -1;
        private @Nullable Node lastChild;

        private Node(int id, Kind kind, @Nullable Node parent, long key, @Nullable Place place, int first) {
            this.id = id;
            this.kind = kind;
            this.parent = parent;
            this.key = key;
            this.place = place;
            this.first = first;
            last = first;
            depth = parent == null ? 0 : parent.depth + 1;
        }

        private Node enter(int object, int instance) {
            places += instance == lastInstance && places > 0 ? 0 : 1;
            lastInstance = instance;
            last = object;
            return this;
        }
    }

    /** Each after its parent. */
    final List<Node> nodes = new ArrayList<>();

    private final ObjectGraph graph;
    private final ShortestPaths paths;
    private final Roles roles;
    private final Places places;
    private final Map<Place, Node> anchors = new HashMap<>();
    private final LongMap children = new LongMap();

    PathTree(HeapAnalysis heap) {
        graph = heap.graph();
        paths = heap.paths();
        roles = Roles.of(heap);
        places = Places.of(heap);
    }

    /**
     * Gives an object's node, and counts it there.
     *
     * @param above the node of its parent, if it has one
     * @param isDetailed whether it is worth a node of its own. An entry gets one anyway, and so does an anchor's object
     */
    Node add(int object, int parent, @Nullable Node above, boolean isDetailed) {
        if (above == null) {
            return describe(enter(places.ofRoot(object), object), object);
        }
        Places.Anchor anchor = places.mayAnchor(parent) ? places.anchor(parent, paths.referenceTo(object)) : null;
        if (anchor != null) {
            return describe(enter(anchor, object), object);
        } else if (roles.of(parent).hasFields()) {
            return isDetailed
                    ? describe(
                            field(above, parent, paths.referenceTo(object), object)
                                    .enter(object, parent),
                            object)
                    : above;
        }
        return above.kind == Kind.OBJECT ? above : describe(above, object);
    }

    /**
     * A fast path of {@link #add} for objects whose classes decide the node. Otherwise it returns null and counts
     * nothing.
     */
    @Nullable
    Node addPlain(int object, int type, int parentType, Node above, boolean isDetailed) {
        if (places.mayAnchorIn(parentType)) {
            return !isDetailed && places.isClassType(parentType) ? above : null;
        } else if (above.kind == Kind.OBJECT) {
            return isDetailed ? null : above;
        } else if (above.kind != Kind.COLLECTION) {
            return null;
        }
        return roles.ofClass(type).hasFields()
                ? child(above, Kind.OBJECT, roles.likeOf(type), object).enter(object, object)
                : above;
    }

    /** The node that a reference would lead to, if the path to its target were through it. It counts nothing. */
    Node stepOf(Node above, int owner, int reference, boolean byField) {
        int target = graph.target(owner, reference);
        Places.Anchor anchor = places.anchor(owner, reference);
        if (anchor != null) {
            return anchorNode(anchor.place(), target);
        }
        return byField && roles.of(owner).hasFields() ? field(above, owner, reference, target) : above;
    }

    private Node describe(Node above, int object) {
        Roles.Role role = roles.of(object);
        if (role.hasFields()) {
            return child(above, Kind.OBJECT, roles.likeOf(graph.classOf(object)), object)
                    .enter(object, object);
        } else if (above.kind == Kind.COLLECTION || (above.kind == Kind.INSIDE && role == Roles.Role.INSIDE)) {
            return above;
        }
        Node node = child(above, role == Roles.Role.COLLECTION ? Kind.COLLECTION : Kind.INSIDE, 0, object)
                .enter(object, object);
        node.entries +=
                role == Roles.Role.COLLECTION ? Math.max(0, roles.collections().size(object)) : 0;
        return node;
    }

    private Node enter(Places.Anchor anchor, int object) {
        return anchorNode(anchor.place(), object).enter(object, anchor.instance());
    }

    private Node anchorNode(Place place, int object) {
        return anchors.computeIfAbsent(place, key -> create(Kind.ANCHOR, null, -1, place, object));
    }

    private Node field(Node above, int owner, int reference, int target) {
        long key = keyOf(Kind.FIELD, (long) roles.likeOf(graph.classOf(owner)) << 16 | Math.min(reference, 0xffff));
        Node known = knownChild(above, key);
        if (known != null) {
            return known;
        }
        Node same = above;
        while (same != null && same.key != key) {
            same = same.parent;
        }
        return remember(
                above,
                key,
                same != null || isFull(above)
                        ? requireNonNullElse(same, above)
                        : create(Kind.FIELD, above, key, places.field(owner, reference), target));
    }

    private Node child(Node above, Kind kind, int type, int object) {
        long key = keyOf(kind, type);
        Node known = knownChild(above, key);
        return known != null
                ? known
                : remember(above, key, above.kind == Kind.OBJECT ? above : create(kind, above, key, null, object));
    }

    private boolean isFull(Node above) {
        return nodes.size() >= MOST_NODES || above.depth >= DEEPEST;
    }

    private @Nullable Node knownChild(Node above, long key) {
        if (above.lastChildKey != key) {
            long found = children.get((long) above.id << 41 | key);
            if (found == LongMap.ABSENT) {
                return null;
            }
            above.lastChildKey = key;
            above.lastChild = nodes.get((int) found);
        }
        return above.lastChild;
    }

    private Node remember(Node above, long key, Node child) {
        children.put((long) above.id << 41 | key, child.id);
        return child;
    }

    private Node create(Kind kind, @Nullable Node parent, long key, @Nullable Place place, int first) {
        var node = new Node(nodes.size(), kind, parent, key, place, first);
        nodes.add(node);
        return node;
    }

    /** A class has 22 bits and a reference 16, which leaves 23 for a node. */
    @SuppressWarnings("EnumOrdinal")
    private static long keyOf(Kind kind, long detail) {
        return detail << 3 | kind.ordinal();
    }
}
