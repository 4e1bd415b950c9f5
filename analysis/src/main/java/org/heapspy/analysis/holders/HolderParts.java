package org.heapspy.analysis.holders;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.RetainedOrder;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.column.IntColumn;
import org.heapspy.column.LongMap;
import org.heapspy.model.ObjectGraph;
import org.jspecify.annotations.Nullable;

/**
 * What each holder is made of: its objects, by the fields and classes through which their paths lead. Each object that has a path is in
 * exactly one part, so the parts of a holder add up to it.
 */
public final class HolderParts {
    private static final int MOST_PARTS = 100_000;
    private static final int DEEPEST = 12;
    private static final int MOST_FIELDS = 1 << 17;

    /** A holder, or the objects of one class that one field of the part above leads to. It includes the parts below it. */
    public static final class Part {
        private final int id;
        private final @Nullable Part parent;
        private final Holder holder;
        private final long key;
        private final String field;
        private final String className;
        private final int depth;
        /** The id of the whole holder. */
        private final int top;

        private final List<Part> children = new ArrayList<>();
        private long instances;
        private long bytes;
        private long nativeBytes;
        private long lastKey = -1;
        private Part lastChild = this;

        private Part(int id, @Nullable Part parent, Holder holder, long key, String field, String className) {
            this.id = id;
            this.parent = parent;
            this.holder = holder;
            this.key = key;
            this.field = field;
            this.className = className;
            depth = parent == null ? 0 : parent.depth + 1;
            top = parent == null ? id : parent.top;
        }

        /** Empty for a whole holder. */
        public Optional<Part> parent() {
            return Optional.ofNullable(parent);
        }

        public Holder holder() {
            return holder;
        }

        /** Empty for the entries of a collection. */
        public String field() {
            return field;
        }

        public String className() {
            return className;
        }

        public long instances() {
            return instances;
        }

        /** In the heap. */
        public long bytes() {
            return bytes;
        }

        /** With the direct buffers outside the heap. */
        public long allBytes() {
            return bytes + nativeBytes;
        }

        /** The largest first. */
        public List<Part> children() {
            return Collections.unmodifiableList(children);
        }
    }

    private record Instances(RetainedOrder.Groups groups) {}

    private final HeapAnalysis heap;
    private final ObjectGraph graph;
    private final ShortestPaths paths;
    private final Roles roles;
    private final Places places;
    private final int string;

    /** By holder: how many more parts it may have even when there are {@link #MOST_PARTS} in all. */
    private final long[] reservedParts;

    /** Each after its parent. The holders come first, in their own order. */
    private final List<Part> parts = new ArrayList<>();

    private final List<Part> holders;
    private final LongMap byKey = new LongMap();

    /** By class and reference: the field's position in {@link #fieldNames}, or 0 until it is first needed. */
    private final int[][] fieldIds;

    private final List<String> fieldNames = new ArrayList<>(List.of(""));
    private final Map<String, Integer> idsOfFieldNames = new HashMap<>();

    /** By object: its part's id plus 1, negated if the object is internal to the part's instances. */
    private final IntColumn marks;

    private HolderParts(HeapAnalysis heap, DoubleConsumer progress) {
        this.heap = heap;
        graph = heap.graph();
        paths = heap.paths();
        roles = Roles.of(heap);
        string = IntStream.range(0, graph.classes().size())
                .filter(type -> graph.className(type).equals("java.lang.String"))
                .findFirst()
                .orElse(-1);
        marks = graph.store().ints(graph.size());
        fieldIds = new int[graph.classes().size()][0];
        Holders all = Holders.of(heap);
        all.all().forEach(holder -> parts.add(new Part(parts.size(), null, holder, -1, "", holder.mainClass())));
        holders = List.copyOf(parts);
        places = Places.of(heap);
        long bytes = Math.max(1, graph.classSizes().allBytes());
        reservedParts = all.all().stream()
                .mapToLong(holder -> MOST_PARTS * holder.retainedBytes() / bytes)
                .toArray();
        addAll(all, progress);
        DirectBuffers.of(heap).forEach((object, outside) -> partOf(object).nativeBytes += outside);
        for (int id = parts.size() - 1; id >= 0; id--) {
            Part part = parts.get(id);
            part.children.sort(Comparator.comparingLong(child -> -child.allBytes()));
            if (part.parent != null) {
                part.parent.bytes += part.bytes;
                part.parent.nativeBytes += part.nativeBytes;
            }
        }
    }

    /** {@code progress} receives the fraction done, from 0 to 1, and may cancel the work by throwing. */
    public static HolderParts of(HeapAnalysis heap, DoubleConsumer progress) {
        return heap.part(HolderParts.class, hears -> new HolderParts(heap, hears), progress);
    }

    /** One for each of {@link Holders#all}. */
    public List<Part> holders() {
        return holders;
    }

    public Part of(Holder holder) {
        return holders.get(Holders.of(heap).all().indexOf(holder));
    }

    /** Empty for an object that has no path. */
    public Optional<Part> containing(int object) {
        return marks.get(object) == 0 ? Optional.empty() : Optional.of(partOf(object));
    }

    /** Tells whether an object is in a part, or in one below it. */
    public IntPredicate within(Part part) {
        var wanted = new BitSet();
        parts.forEach(each -> wanted.set(each.id, each == part || (each.parent != null && wanted.get(each.parent.id))));
        return object -> marks.get(object) != 0 && wanted.get(Math.abs(marks.get(object)) - 1);
    }

    /** A part's instances, those that retain most first. Those of a whole holder are the objects that its places refer to. It waits for the dominators. */
    public IntUnaryOperator instancesOf(Part part) {
        RetainedOrder.Groups groups = heap.part(
                        Instances.class,
                        progress -> new Instances(RetainedOrder.of(heap)
                                .by(parts.size(), object -> Math.max(0, marks.get(object)) - 1)),
                        share -> {})
                .groups;
        return position -> groups.get(part.id, position);
    }

    /**
     * Goes in address order, as parents mostly lie near their children. An object waits on a stack until its parent has
     * a part.
     */
    private void addAll(Holders all, DoubleConsumer progress) {
        IntColumn stack = graph.store().ints(1 << 10);
        for (int object = 0, size = graph.size(); object < size; object++) {
            if ((object & 0xfffff) == 0) {
                progress.accept((double) object / size);
            }
            if (marks.get(object) != 0 || !paths.hasPath(object)) {
                continue;
            }
            int depth = 0;
            int at = object;
            for (int parent; (parent = paths.parent(at)) != ObjectGraph.NONE && marks.get(parent) == 0; at = parent) {
                stack = stack.withRoom(depth + 1L, graph.store());
                stack.set(depth++, at);
            }
            add(at, all.positionOf(at));
            while (depth > 0) {
                at = stack.get(--depth);
                add(at, all.positionOf(at));
            }
        }
    }

    private Part partOf(int object) {
        return parts.get(Math.abs(marks.get(object)) - 1);
    }

    private void add(int object, int holderId) {
        Part holder = parts.get(holderId);
        int parent = paths.parent(object);
        int type = graph.classOf(object);
        Part ofParent = parent == ObjectGraph.NONE ? null : partOf(parent);
        boolean isStart = ofParent == null || ofParent.top != holderId;
        Part part = ofParent == null || isStart ? holder : ofParent;
        int parentType = isStart ? -1 : graph.classOf(parent);
        if (isStart || parentType != string) {
            // The references of a class are its static fields, which differ from one class to the next.
            if (!isStart && roles.ofClass(parentType).hasFields()) {
                boolean isClass =
                        places.isClassType(parentType) && heap.snapshot().isClass(parent);
                part = child(part, type, isClass ? 0 : fieldId(parent, parentType, paths.referenceTo(object)));
            } else if (roles.ofClass(type).hasFields()) {
                part = child(part, type, 0);
            }
        }
        boolean isInstance = part == holder ? isStart : part.key >> 17 == roles.likeOf(type);
        marks.set(object, isInstance ? part.id + 1 : -part.id - 1);
        part.instances += isInstance ? 1 : 0;
        part.bytes += graph.bytes(object);
    }

    /** Gives 0, for no name, once the ids have run out. */
    private int fieldId(int owner, int ownerType, int reference) {
        if (reference >= MOST_FIELDS) {
            return 0;
        } else if (reference >= fieldIds[ownerType].length) {
            fieldIds[ownerType] = Arrays.copyOf(fieldIds[ownerType], 2 * reference + 1);
        }
        if (fieldIds[ownerType][reference] == 0 && fieldNames.size() < MOST_FIELDS) {
            fieldIds[ownerType][reference] =
                    idsOfFieldNames.computeIfAbsent(graph.referenceName(owner, reference), name -> {
                        fieldNames.add(name);
                        return fieldNames.size() - 1;
                    });
        }
        return fieldIds[ownerType][reference];
    }

    /** In the lookup key, the class has 22 bits and the field 17, which leaves 24 for the parent part. */
    private Part child(Part above, int type, int fieldId) {
        long key = (long) roles.likeOf(type) << 17 | fieldId;
        if (above.lastKey != key) {
            long place = (long) above.id << 39 | key;
            long id = byKey.get(place);
            if (id == LongMap.ABSENT) {
                id = newChild(above, key, fieldNames.get(fieldId), type).id;
                byKey.put(place, id);
            }
            above.lastKey = key;
            above.lastChild = parts.get((int) id);
        }
        return above.lastChild;
    }

    /** A link to an object of the same class, as in a list or a tree, stays in its part. So does a field that recurs. */
    private Part newChild(Part above, long key, String field, int type) {
        for (Part same = above; same.parent != null; same = same.parent) {
            if (same == above ? same.key >> 17 == key >> 17 : same.key == key) {
                return same;
            }
        }
        if (above.depth >= DEEPEST || (reservedParts[above.top]-- <= 0 && parts.size() >= MOST_PARTS)) {
            return above;
        }
        var part = new Part(parts.size(), above, above.holder, key, field, roles.nameOf(type));
        parts.add(part);
        above.children.add(part);
        return part;
    }
}
