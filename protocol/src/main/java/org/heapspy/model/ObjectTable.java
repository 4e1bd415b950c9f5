package org.heapspy.model;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.column.ColumnStore;
import org.jspecify.annotations.Nullable;

/**
 * A simulator's objects, packed in one array. References are identities, so a row changes only when its own object
 * does, and a recording needs to store only those rows.
 */
public final class ObjectTable implements HeapSnapshot {
    // A row has these fields, then its references: 0 for null, and negative for one that points to an old copy.
    private static final int ADDRESS = 0;
    private static final int BYTES = 1;
    private static final int IDENTITY = 2;
    private static final int SHAPE = 3;
    private static final int FLAGS = 4;
    private static final int FORWARDING = 5;
    private static final int REFERENCES = 6;

    private static final List<GcHeader.Colour> COLOURS = List.of(GcHeader.Colour.values());
    private static final List<GcHeader.Generation> GENERATIONS = List.of(GcHeader.Generation.values());
    private static final List<GcHeader.Condition> CONDITIONS = List.of(GcHeader.Condition.values());

    /** {@code name} is empty unless only one object has this shape. */
    public record Shape(String className, String name, List<Field> fields) {}

    /** {@code firstTarget} is the identity of the first object that a scenario stores in it, or 0. */
    public record Field(String name, FieldKind kind, int firstTarget) {
        public static Field strong(String name) {
            return new Field(name, FieldKind.STRONG, 0);
        }
    }

    /**
     * The parts that do not change between safepoints. {@code firstRoots} are a scenario's roots, each with the first
     * object that it holds.
     */
    public record Schema(List<Shape> shapes, List<Extent> extents, List<Variable> firstRoots) {
        boolean hasEphemerons() {
            return shapes.stream()
                    .flatMap(shape -> shape.fields().stream())
                    .anyMatch(field -> field.kind() == FieldKind.VALUE);
        }
    }

    /** A root, with its object's identity or 0 for null. The identity is negated if the root points to an old copy. */
    public record Variable(Root.Kind kind, String name, int identity) {
        /** A name that is unique among the roots. */
        public String title() {
            return kind == Root.Kind.NEW_OBJECT ? "new object " + Math.abs(identity) : name;
        }
    }

    private final Schema schema;
    private final int[] rows;
    private final int[] starts;
    private final List<Variable> variables;
    private final CollectorState collector;
    private final @Nullable RuntimeHeap toVerify;
    private volatile @Nullable ObjectGraph graph;
    private volatile long @Nullable [] byIdentity;

    /** Takes ownership of the rows. Throws {@link IllegalArgumentException} if they are malformed or out of order. */
    public ObjectTable(Schema schema, int[] rows, List<Variable> variables, CollectorState collector) {
        this(schema, rows, variables, collector, null);
    }

    /** {@code toVerify} lists the same objects and roots, with the actual pointers that the collector left in them. */
    public ObjectTable(
            Schema schema,
            int[] rows,
            List<Variable> variables,
            CollectorState collector,
            @Nullable RuntimeHeap toVerify) {
        this.toVerify = toVerify;
        this.schema = schema;
        this.rows = rows;
        this.variables = List.copyOf(variables);
        this.collector = collector;

        starts = findStarts();
    }

    /** Collects rows, in address order. */
    public static final class Rows {
        private int[] rows = new int[256];
        private int length;

        @SuppressWarnings("EnumOrdinal")
        public void add(long address, int bytes, int identity, int shape, GcHeader header) {
            append((int) address);
            append(bytes);
            append(identity);
            append(shape);
            append(header.colour().ordinal()
                    | header.condition().ordinal() << 2
                    | header.generation().ordinal() << 4
                    | (int) (header.age() + 1) << 7
                    | (int) (header.count() + 1) << 12);
            append(header.forwarding() == Readings.UNKNOWN ? 0 : (int) header.forwarding());
        }

        /** Call once for each field of the object that was added last. */
        public void addReference(int identity, boolean toOldCopy) {
            append(toOldCopy ? -identity : identity);
        }

        /** Returns the rows so far, and clears the builder. */
        public int[] take() {
            int[] taken = Arrays.copyOf(rows, length);
            length = 0;
            return taken;
        }

        private void append(int value) {
            if (length == rows.length) {
                rows = Arrays.copyOf(rows, length + length / 2);
            }
            rows[length++] = value;
        }
    }

    public Schema schema() {
        return schema;
    }

    /** The caller must not modify the array. */
    public int[] rows() {
        return rows;
    }

    /** Where an object's row starts. Passing {@link #size} gives the end of the last row. */
    public int rowStart(int object) {
        return starts[object];
    }

    public List<Variable> variables() {
        return variables;
    }

    public int size() {
        return starts.length - 1;
    }

    public long address(int object) {
        return Integer.toUnsignedLong(rows[starts[object] + ADDRESS]);
    }

    /** It is made on first use, since most frames of a simulation are only stored. */
    @Override
    public ObjectGraph graph() {
        ObjectGraph known = graph;
        if (known == null) {
            known = buildGraph();
            graph = known;
        }
        return known;
    }

    @Override
    public int pointsAt(int object, int reference) {
        return lookUp(rows[starts[object] + REFERENCES + reference]);
    }

    @Override
    public long number(int object) {
        return rows[starts[object] + IDENTITY];
    }

    @Override
    public String name(int object) {
        return shapeOf(object).name();
    }

    @Override
    public GcHeader header(int object) {
        int flags = rows[starts[object] + FLAGS];
        int forwarding = rows[starts[object] + FORWARDING];
        return new GcHeader(
                COLOURS.get(flags & 3),
                GENERATIONS.get((flags >> 4) & 7),
                CONDITIONS.get((flags >> 2) & 3),
                ((flags >> 7) & 31) - 1L,
                (flags >>> 12) - 1L,
                forwarding == 0 ? Readings.UNKNOWN : Integer.toUnsignedLong(forwarding));
    }

    /** Objects are numbered from 1 as they are made. An old copy has the negative of its object's number. */
    @Override
    public long identity(int object) {
        int identity = rows[starts[object] + IDENTITY];
        return isOldCopy(object) ? -identity : identity;
    }

    @Override
    public boolean isOldCopy(int object) {
        return CONDITIONS.get((rows[starts[object] + FLAGS] >> 2) & 3) == GcHeader.Condition.OLD_COPY;
    }

    @Override
    public int find(long identity) {
        return lookUp((int) identity);
    }

    @Override
    public Optional<CollectorState> collector() {
        return Optional.of(collector);
    }

    @Override
    public boolean followsObjects() {
        return true;
    }

    @Override
    public Optional<RuntimeHeap> toVerify() {
        return Optional.ofNullable(toVerify);
    }

    @Override
    public Optional<RuntimeHeap> listed() {
        var heap = new RuntimeHeapBuilder();
        // Every heap of a run must number its names alike.
        schema.shapes()
                .forEach(shape -> Stream.concat(
                                Stream.of(shape.className()),
                                shape.fields().stream().map(Field::name))
                        .forEach(heap::name));
        for (int object = 0; object < size(); object++) {
            Shape shape = shapeOf(object);
            GcHeader header = header(object);
            heap.object(address(object), rows[starts[object] + BYTES], heap.name(shape.className()));
            heap.idOrLabel(number(object), shape.name());
            heap.identity(identity(object));
            heap.colour(header.colour());
            heap.forward(isOldCopy(object) ? header.forwarding() : 0);
            for (int field = 0; field < shape.fields().size(); field++) {
                heap.field(
                        heap.name(shape.fields().get(field).name()),
                        fieldKind(object, field).pointerKind(),
                        addressOrNull(pointsAt(object, field)));
            }
        }
        variables.forEach(root -> heap.root(root.title(), PointerKind.STRONG, addressOrNull(lookUp(root.identity()))));
        // The table does not record whether a collection was incremental, so assume that the program ran.
        heap.trait(RuntimeHeap.Trait.PROGRAM_RAN);
        return heap.build();
    }

    private long addressOrNull(int object) {
        return object == ObjectGraph.NONE ? 0 : address(object);
    }

    private ObjectGraph buildGraph() {
        Map<HeapClass, Integer> classes = new LinkedHashMap<>();
        int[] classOfShape = schema.shapes().stream()
                .mapToInt(shape -> classes.computeIfAbsent(
                        new HeapClass(shape.className(), Readings.UNKNOWN), type -> classes.size()))
                .toArray();
        ColumnStore store = ColumnStore.JAVA_HEAP;
        var table = new ObjectList.Table(size(), store.longs(size()), store.ints(size()), store.ints(size()));
        for (int object = 0; object < size(); object++) {
            table.addresses().set(object, address(object));
            table.classes().set(object, classOfShape[rows[starts[object] + SHAPE]]);
            table.sizes().set(object, rows[starts[object] + BYTES]);
        }
        return GraphBuilder.build(
                new ObjectList(table, List.copyOf(classes.keySet()), schema.extents(), store),
                new RowReferences(),
                Roots.of(variables.stream()
                        .map(root -> new Root(root.kind(), root.name(), null, lookUp(Math.abs(root.identity()))))
                        .toList()),
                share -> {});
    }

    private final class RowReferences implements GraphBuilder.References {
        private final BitSet alive = schema.hasEphemerons() ? Ephemerons.aliveIn(ObjectTable.this) : new BitSet();

        @Override
        public int count(int object) {
            return shapeOf(object).fields().size();
        }

        @Override
        public void write(int object, GraphBuilder.Slots slots) {
            for (int field = 0; field < count(object); field++) {
                slots.add(intended(object, field), Ephemerons.holds(ObjectTable.this, object, field, alive));
            }
        }

        @Override
        public String name(int object, int reference, int count) {
            return shapeOf(object).fields().get(reference).name();
        }
    }

    public FieldKind fieldKind(int object, int field) {
        return shapeOf(object).fields().get(field).kind();
    }

    /** The object that a field should point to, even while it points to that object's old copy. */
    int intended(int object, int field) {
        return lookUp(Math.abs(rows[starts[object] + REFERENCES + field]));
    }

    Shape shapeOf(int object) {
        return schema.shapes().get(rows[starts[object] + SHAPE]);
    }

    private int lookUp(int identity) {
        long[] sorted = byIdentity;
        if (sorted == null) {
            sorted = IntStream.range(0, size())
                    .mapToLong(object -> identity(object) << Integer.SIZE | object)
                    .toArray();
            Arrays.sort(sorted);
            byIdentity = sorted;
        }
        int found = Arrays.binarySearch(sorted, (long) identity << Integer.SIZE);
        int at = found < 0 ? ~found : found;
        return identity != 0 && at < sorted.length && sorted[at] >> Integer.SIZE == identity
                ? (int) sorted[at]
                : ObjectGraph.NONE;
    }

    private int[] findStarts() {
        int[] found = new int[rows.length / REFERENCES + 1];
        int count = 0;
        long end = 0;
        for (int at = 0;
                at != rows.length;
                at += REFERENCES
                        + schema.shapes().get(rows[at + SHAPE]).fields().size()) {
            if (at + REFERENCES > rows.length || !isSound(at) || Integer.toUnsignedLong(rows[at + ADDRESS]) < end) {
                throw new IllegalArgumentException("a malformed or overlapping object");
            }
            end = Integer.toUnsignedLong(rows[at + ADDRESS]) + rows[at + BYTES];
            found[count++] = at;
        }
        found[count] = rows.length;
        return Arrays.copyOf(found, count + 1);
    }

    private boolean isSound(int row) {
        int flags = rows[row + FLAGS];
        return rows[row + SHAPE] >= 0
                && rows[row + SHAPE] < schema.shapes().size()
                && rows[row + BYTES] > 0
                && (flags & 3) < COLOURS.size()
                && ((flags >> 2) & 3) < CONDITIONS.size()
                && ((flags >> 4) & 7) < GENERATIONS.size();
    }
}
