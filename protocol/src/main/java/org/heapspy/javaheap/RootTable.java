package org.heapspy.javaheap;

import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.heapspy.column.Columns;
import org.heapspy.column.IntColumn;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.ObjectList;
import org.heapspy.model.Omission;
import org.heapspy.model.Root;

/**
 * Decides which roots count, and indexes them by thread. The stack of a parked virtual thread lies in the heap, so what it
 * holds is no root: it belongs to that thread's stack chunk.
 */
final class RootTable {
    /** Instances of these classes are reachable only through the fields of a {@code java.lang.Class}. */
    private static final Set<String> OF_CLASSES = Set.of(
            "java.lang.ClassValue$ClassValueMap",
            "java.lang.Class$AnnotationData",
            "sun.reflect.annotation.AnnotationType",
            "sun.reflect.generics.repository.ClassRepository");

    private static final List<Root.Kind> KINDS = List.of(Root.Kind.values());

    // The four columns of a row.
    private static final int KIND = 0;
    private static final int OBJECT = 1;
    private static final int THREAD = 2;
    private static final int DEPTH = 3;
    private static final int ROW = 4;

    /** In the order of their threads, and those with no thread first. */
    private final IntColumn rows;

    /** Each thread's first row, indexed by the thread plus 1. */
    private final IntColumn firstRows;

    /** The rows that are roots, in the order of their kinds. */
    private final IntColumn rootRows;

    /** By thread: the stack chunk of one that is parked, or {@link ObjectGraph#NONE}. */
    private final IntColumn chunks;

    private final boolean lacksParkedStacks;

    RootTable(RawHeap raw, JavaClasses classes) {
        Columns index = raw.objects().store().index("roots", columns -> new Builder(raw, classes).fill(columns));
        rows = index.ints("rows");
        firstRows = index.ints("first-rows");
        rootRows = index.ints("root-rows");
        chunks = index.ints("chunks");
        lacksParkedStacks = index.array("stackless")[0] > 0;
    }

    int roots() {
        return (int) rootRows.size();
    }

    int rowOfRoot(int root) {
        return rootRows.get(root);
    }

    IntStream rowsOf(int thread) {
        return IntStream.range(firstRows.get(thread + 1), firstRows.get(thread + 2));
    }

    /** A thread's rows, except the one for its {@code Thread} object. */
    IntStream localsOf(int thread) {
        return rowsOf(thread).filter(row -> kind(row) != Root.Kind.THREAD);
    }

    int objectOf(int thread) {
        return rowsOf(thread)
                .filter(row -> kind(row) == Root.Kind.THREAD)
                .map(this::object)
                .findFirst()
                .orElse(ObjectGraph.NONE);
    }

    int chunkOf(int thread) {
        return chunks.get(thread);
    }

    boolean lacksParkedStacks() {
        return lacksParkedStacks;
    }

    Root.Kind kind(int row) {
        return KINDS.get(rows.get((long) ROW * row + KIND));
    }

    int object(int row) {
        return rows.get((long) ROW * row + OBJECT);
    }

    int thread(int row) {
        return rows.get((long) ROW * row + THREAD);
    }

    int depth(int row) {
        return rows.get((long) ROW * row + DEPTH);
    }

    private static final class Builder {
        private final RawHeap raw;
        private final JavaClasses classes;
        private final ObjectList objects;
        private IntColumn found;
        private int count;

        Builder(RawHeap raw, JavaClasses classes) {
            this.raw = raw;
            this.classes = classes;
            objects = raw.objects();
            found = objects.store().ints(1 << 12);
        }

        void fill(Columns columns) {
            IntColumn chunks = columns.newInts("chunks", raw.threads());
            IntStream.range(0, raw.threads()).forEach(thread -> chunks.set(thread, ObjectGraph.NONE));
            long parked = 0;
            if (!raw.omissions().contains(Omission.OTHER_TILES)) {
                addClasses();
                raw.roots((kind, address, thread, depth) -> {
                    int object = objects.startingAt(address);
                    if (kind != Root.Kind.SYSTEM_CLASS || !isLastingClass(object)) {
                        add(kind, object, thread, depth);
                    }
                    if (kind == Root.Kind.THREAD && thread != RawHeap.ABSENT) {
                        chunks.set(thread, parkedChunkOf(object));
                    }
                });
                parked = scanObjects();
            }
            columns.put(
                    "stackless",
                    parked
                            - IntStream.range(0, raw.threads())
                                    .filter(thread -> chunks.get(thread) != ObjectGraph.NONE)
                                    .count());
            IntColumn rows = columns.newInts("rows", (long) ROW * count);
            sort(
                    raw.threads() + 1,
                    columns.newInts("first-rows", raw.threads() + 2L),
                    row -> found.get((long) ROW * row + THREAD) + 1,
                    (row, to) -> {
                        for (int part = 0; part < ROW; part++) {
                            rows.set((long) ROW * to + part, found.get((long) ROW * row + part));
                        }
                    });
            IntUnaryOperator kindOfRoot = row -> {
                int thread = rows.get((long) ROW * row + THREAD);
                return thread == RawHeap.ABSENT || chunks.get(thread) == ObjectGraph.NONE
                        ? rows.get((long) ROW * row + KIND)
                        : KINDS.size();
            };
            IntColumn rootRows = columns.newInts(
                    "root-rows",
                    IntStream.range(0, count)
                            .map(kindOfRoot)
                            .filter(kind -> kind < KINDS.size())
                            .count());
            sort(KINDS.size() + 1, objects.store().ints(KINDS.size() + 2L), kindOfRoot, (row, to) -> {
                if (to < rootRows.size()) {
                    rootRows.set(to, row);
                }
            });
        }

        private interface Move {
            void to(int row, int position);
        }

        /** A stable counting sort of the rows. It leaves where each key starts in {@code first}. */
        private void sort(int keys, IntColumn first, IntUnaryOperator keyOf, Move move) {
            IntStream.range(0, count).map(keyOf).forEach(key -> first.set(key, first.get(key) + 1));
            for (int key = 1; key <= keys; key++) {
                first.set(key, first.get(key) + first.get(key - 1));
            }
            for (int row = count - 1; row >= 0; row--) {
                int key = keyOf.applyAsInt(row);
                first.set(key, first.get(key) - 1);
                move.to(row, first.get(key));
            }
        }

        private void addClasses() {
            for (JavaClass type : classes.all) {
                if (!classes.isUnloadable(type)) {
                    add(Root.Kind.SYSTEM_CLASS, type.object(), RawHeap.ABSENT, RawHeap.ABSENT);
                }
            }
        }

        private boolean isLastingClass(int object) {
            JavaClass type = classes.describedBy(object);
            return type != null && !classes.isUnloadable(type);
        }

        /** Adds roots to replace the missing {@code java.lang.Class} fields, and counts the parked virtual threads. */
        private long scanObjects() {
            if (raw.omissions().contains(Omission.CLASS_FIELDS)) {
                objects.instancesOf(type -> OF_CLASSES.contains(objects.className(type)))
                        .forEach(object -> add(Root.Kind.CLASS_FIELD, object, RawHeap.ABSENT, RawHeap.ABSENT));
            }
            return objects.instancesOf(type -> objects.className(type).equals(JavaHeap.VIRTUAL_THREAD))
                    .filter(thread -> parkedChunkOf(thread) != ObjectGraph.NONE)
                    .count();
        }

        private int parkedChunkOf(int thread) {
            return thread == ObjectGraph.NONE
                            || !classes.of(thread).name().equals(JavaHeap.VIRTUAL_THREAD)
                            || follow(thread, JavaHeap.VIRTUAL_THREAD, "carrierThread") != ObjectGraph.NONE
                    ? ObjectGraph.NONE
                    : follow(follow(thread, JavaHeap.VIRTUAL_THREAD, "cont"), "jdk.internal.vm.Continuation", "tail");
        }

        /** Reads a reference field from the raw heap, since the graph is not built yet. */
        private int follow(int object, String owner, String name) {
            return object == ObjectGraph.NONE || raw.contents(object) == RawHeap.ABSENT
                    ? ObjectGraph.NONE
                    : classes.of(object)
                            .field(owner, name)
                            .filter(field -> field.type() == BasicType.OBJECT)
                            .map(field ->
                                    objects.startingAt(raw.read(BasicType.OBJECT, raw.contents(object) + field.at())))
                            .orElse(ObjectGraph.NONE);
        }

        private void add(Root.Kind kind, int object, int thread, int depth) {
            if (object != ObjectGraph.NONE) {
                long start = (long) ROW * count++;
                found = found.withRoom(start + ROW, objects.store());
                found.set(start + KIND, KINDS.indexOf(kind));
                found.set(start + OBJECT, object);
                found.set(start + THREAD, thread);
                found.set(start + DEPTH, depth);
            }
        }
    }
}
