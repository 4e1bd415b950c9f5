package org.heapspy.analysis.inspections;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.heapspy.analysis.holders.Place;
import org.heapspy.analysis.holders.Places;
import org.heapspy.analysis.holders.Roles;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.column.LongMap;
import org.heapspy.javaheap.BasicType;
import org.heapspy.javaheap.HeapLayout;
import org.heapspy.javaheap.JavaClass;
import org.heapspy.javaheap.JavaField;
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

    /** What one field wastes, by kind. */
    private record Owner(Place field, Map<Waste.Kind, long[]> tallies) {}

    private record Tally(Waste.Kind kind, Place field, long[] numbers) {}

    private final JavaHeap heap;
    private final ObjectGraph graph;
    private final ShortestPaths paths;
    private final Roles roles;
    private final Places places;
    private final JavaCollections collections;
    private final HeapLayout layout;
    private final @Nullable Subject[] subjects;
    private final Contents contents;

    private final List<Tally> tallies = new ArrayList<>();
    private final List<Owner> owners = new ArrayList<>();
    private final Map<Place, Owner> ownersByField = new HashMap<>();

    /** By class and reference: a position among the owners. */
    private final LongMap ownersByReference = new LongMap();

    // By class, so that no field is looked up by its name for each object.
    private final @Nullable JavaField[] values;
    private final @Nullable JavaField[] coders;
    private final long[] usedBytes;

    private final Map<Integer, Owner> ownersOfContainers = new LinkedHashMap<>(16, 0.75f, true) {
        private static final long serialVersionUID = 1;

        @Override
        protected boolean removeEldestEntry(Map.Entry<Integer, Owner> eldest) {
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
        // An array is hashed as a string's value or by itself, and seldom as both, so the table stays half empty.
        contents =
                new Contents(heap, countOf(Subject.ARRAY) + Math.max(countOf(Subject.ARRAY), countOf(Subject.STRING)));
        values = fieldsNamed("value");
        coders = fieldsNamed("coder");
        usedBytes = new long[subjects.length];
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
        return tallies.stream()
                .map(tally -> Waste.Row.of(tally.kind, tally.field, tally.numbers))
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

    private long countOf(Subject subject) {
        return IntStream.range(0, subjects.length)
                .filter(type -> subjects[type] == subject)
                .mapToLong(graph.classSizes()::instances)
                .sum();
    }

    /** Of strings and boxes. */
    private @Nullable JavaField[] fieldsNamed(String name) {
        return heap.classes().stream()
                .map(type -> subjects[type.index()] == Subject.STRING || subjects[type.index()] == Subject.BOX
                        ? type.field(name).orElse(null)
                        : null)
                .toArray(JavaField[]::new);
    }

    private void string(int string) {
        JavaField field = values[graph.classOf(string)];
        JavaField coder = coders[graph.classOf(string)];
        int value = field == null || field.type() != BasicType.OBJECT
                ? ObjectGraph.NONE
                : graph.target(string, field.reference());
        if (value != ObjectGraph.NONE
                && subjects[graph.classOf(value)] == Subject.ARRAY
                && contents.isRepeat(
                        contents.hashOf(value, coder == null ? -1 : -1 - heap.primitive(string, coder, 0)))) {
            add(
                    Waste.Kind.DUPLICATE_STRINGS,
                    string,
                    graph.bytes(string) + (paths.isShared(value) ? 0 : graph.bytes(value)));
        }
    }

    /** An array of zeros is a buffer that is yet to be filled, which cannot be shared. */
    private void array(int array) {
        int parent = paths.parent(array);
        if (parent == ObjectGraph.NONE || subjects[graph.classOf(parent)] != Subject.STRING) {
            if (contents.isRepeat(contents.hashOf(array, graph.classOf(array))) && !contents.isAllZeros(array)) {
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
            // A shared empty collection, such as Collections.emptyList(), is the fix and not the waste.
            if (!paths.isShared(collection)) {
                add(Waste.Kind.EMPTY_COLLECTIONS, collection, bytesWithParts(collection, DEEPEST_PART));
            }
        } else if (array != ObjectGraph.NONE && !paths.isShared(array)) {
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
        if (parent == ObjectGraph.NONE || paths.isShared(box) || (places.mayAnchor(parent) && heap.isClass(parent))) {
            return;
        }
        int growth = requireNonNull(values[graph.classOf(box)]).type().bytes(0) - layout.referenceBytes();
        if (roles.of(parent).hasFields()) {
            long used = usedBytesOf(heap.classOf(parent));
            growth = (int) (layout.aligned(used + growth) - layout.aligned(used));
        }
        add(Waste.Kind.BOXES, box, graph.bytes(box) - growth);
    }

    /** Without the padding at its end. */
    private long usedBytesOf(JavaClass type) {
        if (usedBytes[type.index()] == 0) {
            usedBytes[type.index()] = (long) layout.headerBytes()
                    + type.fields().stream()
                            .mapToInt(field -> field.type().bytes(layout.referenceBytes()))
                            .sum();
        }
        return usedBytes[type.index()];
    }

    private long bytesWithParts(int object, int depth) {
        long bytes = graph.bytes(object);
        for (long slot = graph.firstSlot(object), end = depth == 0 ? slot : graph.firstSlot(object + 1);
                slot < end;
                slot++) {
            int part = graph.strongTargetIn(slot);
            bytes += part >= 0 && !paths.isShared(part) && roles.of(part) != Roles.Role.PROGRAM
                    ? bytesWithParts(part, depth - 1)
                    : 0;
        }
        return bytes;
    }

    private void add(Waste.Kind kind, int object, long bytes) {
        Owner owner = ownerOf(object);
        long[] tally = owner.tallies.get(kind);
        if (tally == null) {
            tally = new long[2 + Waste.EXAMPLES];
            owner.tallies.put(kind, tally);
            tallies.add(new Tally(kind, owner.field, tally));
        }
        if (tally[0] < Waste.EXAMPLES) {
            tally[2 + (int) tally[0]] = object;
        }
        tally[0]++;
        tally[1] += bytes;
    }

    /** As {@link Places#ownerOf}, without naming a field again for each of millions of objects. */
    private Owner ownerOf(int object) {
        int at = object;
        for (int steps = 0; steps < 2 && paths.parent(at) != ObjectGraph.NONE; steps++, at = paths.parent(at)) {
            int parent = paths.parent(at);
            Roles.Role role = roles.of(parent);
            if (places.mayAnchor(parent) || role == Roles.Role.JDK) {
                return ownerAt(places.ownerOf(at));
            } else if (role == Roles.Role.PROGRAM) {
                return ownerOfField(parent, paths.referenceTo(at));
            }
        }
        return ownersOfContainers.computeIfAbsent(at, container -> ownerAt(places.ownerOf(container)));
    }

    private Owner ownerOfField(int object, int reference) {
        long key = (long) graph.classOf(object) << Integer.SIZE | reference;
        long known = ownersByReference.get(key);
        if (known == LongMap.ABSENT) {
            known = owners.size();
            owners.add(ownerAt(places.of(object, reference).orElseThrow()));
            ownersByReference.put(key, known);
        }
        return owners.get((int) known);
    }

    private Owner ownerAt(Place field) {
        return ownersByField.computeIfAbsent(field, key -> new Owner(field, new EnumMap<>(Waste.Kind.class)));
    }
}
