package org.heapspy.analysis.inspections;

import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.heapspy.analysis.holders.Place;
import org.heapspy.analysis.holders.Places;
import org.heapspy.analysis.holders.Roles;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.javaheap.BasicType;
import org.heapspy.javaheap.HeapLayout;
import org.heapspy.javaheap.JavaClass;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.javaheap.collections.JavaCollections;
import org.heapspy.javaheap.collections.Kind;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Strength;
import org.jspecify.annotations.Nullable;

/** One pass over the strongly held objects, which finds each kind of waste and the field that owns it. */
final class WasteSearch {
    private static final double LOAD_FACTOR = 0.75;

    /** An empty collection has no more parts than this. */
    private static final int DEEPEST_PART = 3;

    private enum Subject {
        STRING,
        ARRAY,
        COLLECTION,
        BOX
    }

    private record Key(Waste.Kind kind, Place field) {}

    private final JavaHeap heap;
    private final ObjectGraph graph;
    private final ShortestPaths paths;
    private final Roles roles;
    private final Places places;
    private final JavaCollections collections;
    private final HeapLayout layout;
    private final @Nullable Subject[] subjects;
    private final Contents contents;

    /** The objects that have more than one reference. Such a one does not go when one field lets go of it. */
    private final BitSet shared;

    private final Map<Key, long[]> tallies = new LinkedHashMap<>();
    private final Map<Long, Optional<Place>> fields = new HashMap<>();
    private final Map<Integer, Place> ownersOfContainers = new LinkedHashMap<>(16, 0.75f, true) {
        private static final long serialVersionUID = 1;

        @Override
        protected boolean removeEldestEntry(Map.Entry<Integer, Place> eldest) {
            return size() > 4096;
        }
    };

    WasteSearch(HeapAnalysis analysis) {
        heap = (JavaHeap) analysis.snapshot();
        graph = heap.graph();
        paths = analysis.paths();
        roles = Roles.of(analysis);
        places = Places.of(analysis);
        collections = roles.collections();
        layout = heap.layout();
        subjects = heap.classes().stream().map(this::subjectOf).toArray(Subject[]::new);
        contents = new Contents(
                heap,
                IntStream.range(0, subjects.length)
                                .filter(type -> subjects[type] == Subject.ARRAY)
                                .mapToLong(graph.classSizes()::instances)
                                .sum()
                        * 2);
        shared = findShared();
    }

    List<Waste.Row> run(DoubleConsumer progress) {
        for (int object = 0; object < graph.size(); object++) {
            if ((object & 0xffff) == 0) {
                progress.accept((double) object / graph.size());
            }
            Subject subject = subjects[graph.classOf(object)];
            if (subject != null && paths.strength(object) == Strength.STRONG) {
                switch (subject) {
                    case STRING -> string(object);
                    case ARRAY -> array(object);
                    case COLLECTION -> collection(object);
                    case BOX -> box(object);
                }
            }
        }
        return tallies.entrySet().stream()
                .map(tally -> Waste.Row.of(tally.getKey().kind, tally.getKey().field, tally.getValue()))
                .filter(row -> row.savableBytes() > 0 && canBeChanged(row.field()))
                .sorted(Comparator.comparingLong(row -> -row.savableBytes()))
                .toList();
    }

    /** The JDK's caches of boxes exist to save memory, and the JVM's own handles point to them. */
    private static boolean canBeChanged(Place field) {
        return field.kind() != Place.Kind.JNI_HANDLE
                && field.kind() != Place.Kind.JVM
                && !field.className().matches("java\\.lang\\.\\w+\\$\\w+Cache");
    }

    private @Nullable Subject subjectOf(JavaClass type) {
        if (type.elements() != null) {
            return type.elements() == BasicType.OBJECT ? null : Subject.ARRAY;
        } else if (type.name().equals("java.lang.String")) {
            return Subject.STRING;
        } else if (roles.ofClass(type.index()) == Roles.Role.COLLECTION) {
            return Subject.COLLECTION;
        }
        return JavaHeap.isBox(type) ? Subject.BOX : null;
    }

    private BitSet findShared() {
        var once = new BitSet(graph.size());
        var twice = new BitSet(graph.size());
        for (int object = 0; object < graph.size(); object++) {
            for (long slot = graph.firstSlot(object), end = paths.hasPath(object) ? graph.firstSlot(object + 1) : slot;
                    slot < end;
                    slot++) {
                int target = graph.strongTargetIn(slot);
                if (target >= 0) {
                    (once.get(target) ? twice : once).set(target);
                }
            }
        }
        return twice;
    }

    private void string(int string) {
        int value = heap.reference(string, "value");
        if (value != ObjectGraph.NONE
                && subjects[graph.classOf(value)] == Subject.ARRAY
                && contents.isRepeat(contents.hashOf(
                                value, -1 - heap.primitive(string, "coder").orElse(0))
                        | 1)) {
            add(
                    Waste.Kind.DUPLICATE_STRINGS,
                    string,
                    graph.bytes(string) + (shared.get(value) ? 0 : graph.bytes(value)));
        }
    }

    /** An array of zeros is a buffer that is yet to be filled, which cannot be shared. */
    private void array(int array) {
        int parent = paths.parent(array);
        if (parent == ObjectGraph.NONE || subjects[graph.classOf(parent)] != Subject.STRING) {
            long hash = contents.hashOf(array, graph.classOf(array));
            if (hash != 0 && contents.isRepeat(hash)) {
                add(Waste.Kind.DUPLICATE_ARRAYS, array, graph.bytes(array));
            }
        }
    }

    private void collection(int collection) {
        int parent = paths.parent(collection);
        if (parent != ObjectGraph.NONE && roles.of(parent) == Roles.Role.COLLECTION) {
            return;
        }
        long size = collections.size(collection);
        int array = collections.backingArray(collection);
        if (size == 0) {
            // One that many share, as they do Collections.emptyList(), is the cure.
            if (!shared.get(collection)) {
                add(Waste.Kind.EMPTY_COLLECTIONS, collection, bytesWithParts(collection, DEEPEST_PART));
            }
        } else if (array != ObjectGraph.NONE && !shared.get(array)) {
            Kind kind = collections.kindOf(heap.classOf(collection)).orElseThrow();
            boolean hashes = kind == Kind.MAP || kind == Kind.SET;
            long needed = hashes ? Long.highestOneBit(Math.max(1, 2 * (long) Math.ceil(size / LOAD_FACTOR) - 1)) : size;
            // A table that holds its keys and values itself has no room to spare by this measure.
            boolean chains = !hashes || !heap.classOf(array).name().equals("java.lang.Object[]");
            if (chains && heap.length(array) > needed) {
                add(
                        Waste.Kind.SPARE_CAPACITY,
                        collection,
                        graph.bytes(array)
                                - layout.aligned(layout.arrayHeaderBytes() + needed * layout.referenceBytes()));
            }
        }
    }

    /** The primitive takes the place of the reference, which may change the size of the owner. */
    private void box(int box) {
        int parent = paths.parent(box);
        if (parent == ObjectGraph.NONE || shared.get(box) || heap.isClass(parent)) {
            return;
        }
        int growth = heap.classOf(box).field("value").orElseThrow().type().bytes(0) - layout.referenceBytes();
        if (roles.of(parent).hasFields()) {
            long used = (long) layout.headerBytes()
                    + heap.classOf(parent).fields().stream()
                            .mapToInt(field -> field.type().bytes(layout.referenceBytes()))
                            .sum();
            growth = (int) (layout.aligned(used + growth) - layout.aligned(used));
        }
        add(Waste.Kind.BOXES, box, graph.bytes(box) - growth);
    }

    private long bytesWithParts(int object, int depth) {
        long bytes = graph.bytes(object);
        for (long slot = graph.firstSlot(object), end = depth == 0 ? slot : graph.firstSlot(object + 1);
                slot < end;
                slot++) {
            int part = graph.strongTargetIn(slot);
            bytes += part >= 0 && !shared.get(part) && roles.of(part) != Roles.Role.PROGRAM
                    ? bytesWithParts(part, depth - 1)
                    : 0;
        }
        return bytes;
    }

    private void add(Waste.Kind kind, int object, long bytes) {
        long[] tally = tallies.computeIfAbsent(new Key(kind, ownerOf(object)), key -> new long[2 + Waste.EXAMPLES]);
        if (tally[0] < Waste.EXAMPLES) {
            tally[2 + (int) tally[0]] = object;
        }
        tally[0]++;
        tally[1] += bytes;
    }

    /** As {@link Places#ownerOf}, without naming a field again for each of millions of objects. */
    private Place ownerOf(int object) {
        int at = object;
        for (int steps = 0; steps < 2 && paths.parent(at) != ObjectGraph.NONE; steps++, at = paths.parent(at)) {
            int parent = paths.parent(at);
            if (places.mayAnchor(parent)) {
                return places.ownerOf(at);
            } else if (roles.of(parent) == Roles.Role.PROGRAM) {
                int reference = paths.referenceTo(at);
                Optional<Place> field = fields.computeIfAbsent(
                        (long) graph.classOf(parent) << Integer.SIZE | reference, key -> places.of(parent, reference));
                return field.isPresent() ? field.get() : places.ownerOf(at);
            } else if (roles.of(parent) == Roles.Role.JDK) {
                return places.ownerOf(at);
            }
        }
        return ownersOfContainers.computeIfAbsent(at, places::ownerOf);
    }
}
