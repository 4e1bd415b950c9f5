package org.heapspy.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.heapspy.column.ColumnStore;

/** A runtime's heap as a graph for the views and analyses. A pointer to an old copy leads to the new copy. */
record RuntimeGraph(ObjectGraph graph, CollectorState state) {
    /** Caps corrupt sizes, which the verifier reports, so that they do not distort pictures and totals. */
    private static final long LARGEST_OBJECT = 1L << 33;

    private static final int MOST_AREAS = 8;
    private static final int MOST_LISTED = 12;

    static RuntimeGraph of(RuntimeHeap heap, List<SpaceLayout> spaces) {
        List<Extent> extents = spaces.stream()
                .flatMap(space -> space.extents().stream())
                .sorted(Comparator.comparingLong(Extent::start))
                .toList();
        heap.resolve();
        ObjectGraph graph =
                GraphBuilder.build(objectsOf(heap, extents), new Pointers(heap), rootsOf(heap), share -> {});
        return new RuntimeGraph(
                graph,
                new CollectorState(
                        areasOf(graph, spaces),
                        List.of(),
                        List.of(),
                        rememberedIn(heap),
                        List.of(),
                        -1,
                        0,
                        CollectorState.Prompt.NONE,
                        TeachingAids.NONE));
    }

    private static ObjectList objectsOf(RuntimeHeap heap, List<Extent> extents) {
        ColumnStore store = ColumnStore.JAVA_HEAP;
        int size = heap.size();
        var table = new ObjectList.Table(size, store.longs(size), store.ints(size), store.ints(size));
        List<HeapClass> classes = new ArrayList<>();
        int[] positions = new int[heap.notes().names().size()];
        for (int object = 0; object < size; object++) {
            if (positions[heap.classOf(object)] == 0) {
                classes.add(new HeapClass(heap.className(object), Readings.UNKNOWN));
                positions[heap.classOf(object)] = classes.size();
            }
            long bytes = heap.bytes(object);
            table.addresses().set(object, heap.address(object));
            table.classes().set(object, positions[heap.classOf(object)] - 1);
            table.sizes().set(object, ObjectList.packed(bytes < 0 ? LARGEST_OBJECT : Math.min(bytes, LARGEST_OBJECT)));
        }
        return new ObjectList(table, classes, extents, store);
    }

    private static Roots rootsOf(RuntimeHeap heap) {
        return Roots.of(heap.roots().stream()
                .map(root -> new Root(
                        switch (root.kind()) {
                            case STRONG, WEAK -> Root.Kind.VARIABLE;
                            case POSSIBLE -> Root.Kind.POSSIBLE_VARIABLE;
                            case STACK_WORD -> Root.Kind.STACK_WORD;
                        },
                        root.name(),
                        null,
                        root.kind() == PointerKind.WEAK ? ObjectList.NONE : current(heap, heap.target(root))))
                .toList());
    }

    /** Empty unless the areas cover every object, since a picture of the whole heap draws only objects in areas. */
    private static List<CollectorState.Area> areasOf(ObjectGraph graph, List<SpaceLayout> spaces) {
        List<CollectorState.Area> areas = new ArrayList<>();
        int inside = 0;
        for (SpaceLayout space : spaces) {
            for (Extent extent : space.extents()) {
                int first = graph.firstFrom(extent.start());
                int end = Math.max(first, graph.firstFrom(extent.start() + extent.bytes()));
                long filled = end == first ? 0 : graph.address(end - 1) + graph.bytes(end - 1) - extent.start();
                inside += end - first;
                areas.add(new CollectorState.Area(
                        space.extents().size() == 1 ? space.name() : "…%04x".formatted(extent.start() & 0xffff),
                        extent.start(),
                        extent.bytes(),
                        Math.min(extent.bytes(), Math.max(filled, extent.tileBytes()))));
            }
        }
        return inside == graph.size() && areas.size() <= MOST_AREAS ? areas : List.of();
    }

    private static List<CollectorState.Worklist> rememberedIn(RuntimeHeap heap) {
        if (!heap.has(RuntimeHeap.Trait.REMEMBERED_SET)) {
            return List.of();
        }
        int[] all = IntStream.range(0, heap.size()).filter(heap::isRemembered).toArray();
        return List.of(new CollectorState.Worklist(
                "Remembered set",
                IntStream.of(all)
                        .limit(MOST_LISTED)
                        .mapToObj(object -> "0x" + Long.toHexString(heap.address(object)))
                        .toList(),
                all.length));
    }

    private static int current(RuntimeHeap heap, int object) {
        int copy = object == ObjectList.NONE ? ObjectList.NONE : heap.copyOf(object);
        return copy == ObjectList.NONE ? object : copy;
    }

    private record Pointers(RuntimeHeap heap) implements GraphBuilder.References {
        @Override
        public int count(int object) {
            return heap.firstSlot(object + 1) - heap.firstSlot(object);
        }

        @Override
        public void write(int object, GraphBuilder.Slots slots) {
            for (int slot = heap.firstSlot(object); slot < heap.firstSlot(object + 1); slot++) {
                slots.add(current(heap, heap.target(slot)), heap.kind(slot) != PointerKind.WEAK);
            }
        }

        @Override
        public String name(int object, int reference, int count) {
            return heap.fieldName(heap.firstSlot(object) + reference);
        }
    }
}
