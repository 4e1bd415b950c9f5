package org.heapspy.model;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.heapspy.column.Batches;
import org.jspecify.annotations.Nullable;

/**
 * The objects and roots that a runtime has listed, with each pointer as the collector left it. They may be corrupt:
 * objects may overlap, and a pointer may lead anywhere. An object is identified by its position in address order. A
 * slot is a pointer's position among the pointers of all objects.
 */
public final class RuntimeHeap implements HeapSnapshot {
    /** Runtime ids are below this value. In a heap with ids, objects without one get identities from here up. */
    public static final long FIRST_BEYOND_IDS = 1L << 62;

    private static final PointerKind[] KINDS = PointerKind.values();
    private static final GcHeader.Colour[] COLOURS = GcHeader.Colour.values();
    private static final int IS_ELEMENT = 4;
    private static final int KEY_SHIFT = 3;

    /** The order is the recording format's. */
    public enum Trait {
        GENERATIONS,
        /** It is known which objects are in the remembered set. */
        REMEMBERED_SET,
        /** The program has run since the collection started. */
        PROGRAM_RAN,
        POSSIBLE_POINTERS,
        WEAK_POINTERS
    }

    public record RootPointer(String name, PointerKind kind, long target) {}

    /**
     * Everything about the heap except its objects.
     *
     * @param names of classes and fields. Later heaps of the same source only append to this list
     * @param stage null if it must be inferred from the name of the safepoint's event
     */
    public record Notes(
            List<String> names,
            List<RootPointer> roots,
            Set<Integer> youngSpaces,
            Set<Trait> traits,
            @Nullable CollectionStage stage) {}

    private final ObjectRows rows;
    private final Notes notes;
    private final List<SpaceLayout> spaces;
    private final Extent[] youngExtents;
    private final long @Nullable [] identities;
    private volatile int @Nullable [] targets;
    private volatile @Nullable RuntimeGraph derived;

    RuntimeHeap(ObjectRows rows, Notes notes) {
        this(rows, notes, List.of(), rows.identities, null);
    }

    private RuntimeHeap(
            ObjectRows rows,
            Notes notes,
            List<SpaceLayout> spaces,
            long @Nullable [] identities,
            int @Nullable [] targets) {
        this.rows = rows;
        this.notes = notes;
        this.spaces = spaces;
        this.identities = identities;
        this.targets = targets;
        youngExtents = spaces.stream()
                .filter(space -> notes.youngSpaces.contains(space.id()))
                .flatMap(space -> space.extents().stream())
                .toArray(Extent[]::new);
    }

    /** The same objects, in the tiles of these spaces. */
    public RuntimeHeap within(List<SpaceLayout> layouts) {
        return new RuntimeHeap(rows, notes, layouts, identities, targets);
    }

    /** Takes ownership of the array, which holds a unique identity for each object. */
    public RuntimeHeap identified(long[] numbers) {
        return new RuntimeHeap(rows, notes, spaces, numbers, targets);
    }

    public Notes notes() {
        return notes;
    }

    public boolean has(Trait trait) {
        return notes.traits.contains(trait);
    }

    public List<RootPointer> roots() {
        return notes.roots;
    }

    public int size() {
        return rows.size;
    }

    public long address(int object) {
        return rows.addresses[object];
    }

    /** The size is unsigned, and may be corrupt. */
    public long bytes(int object) {
        return rows.sizes[object];
    }

    /** An index into the list of names. */
    public int classOf(int object) {
        return rows.classes[object];
    }

    public String className(int object) {
        return notes.names.get(classOf(object));
    }

    /** {@link Readings#UNKNOWN} if the runtime gave none. */
    public long id(int object) {
        long[] ids = rows.ids;
        return ids != null && (rows.flags[object] & ObjectRows.HAS_ID) != 0 ? ids[object] : Readings.UNKNOWN;
    }

    public boolean hasIds() {
        return rows.ids != null;
    }

    /** Null if the runtime gave none. */
    public GcHeader.@Nullable Colour colour(int object) {
        int code = rows.flags[object] & ObjectRows.COLOUR;
        return code == 0 ? null : COLOURS[code - 1];
    }

    /** 0 if there is none. */
    public long forward(int object) {
        return rows.forwards == null ? 0 : rows.forwards[object];
    }

    /** The object to which this one has been copied, or {@link ObjectList#NONE}. */
    public int copyOf(int object) {
        int copy = forward(object) == 0 ? ObjectList.NONE : startingAt(forward(object));
        // A compactor sets the forwarding address while another object still occupies the destination.
        return copy != ObjectList.NONE
                        && copy != object
                        && (forward(copy) == 0 || forward(copy) == address(copy))
                        && (id(object) == Readings.UNKNOWN || id(copy) == id(object))
                ? copy
                : ObjectList.NONE;
    }

    public boolean isRemembered(int object) {
        return (rows.flags[object] & ObjectRows.REMEMBERED) != 0;
    }

    public boolean isYoung(int object) {
        for (Extent extent : youngExtents) {
            if (extent.has(address(object))) {
                return true;
            }
        }
        return (rows.flags[object] & ObjectRows.YOUNG) != 0;
    }

    /** An object's slots end where those of the next one start. */
    public int firstSlot(int object) {
        return rows.firstSlots[object];
    }

    public long pointer(int slot) {
        return rows.pointers[slot];
    }

    public PointerKind kind(int slot) {
        return kindIn(rows.fields[slot]);
    }

    /** A field's name, or {@code [index]}. */
    public String fieldName(int slot) {
        int code = rows.fields[slot];
        return isElement(code) ? "[" + keyIn(code) + "]" : notes.names.get(keyIn(code));
    }

    /** A slot's name or index and its kind, as one number. */
    public int fieldCode(int slot) {
        return rows.fields[slot];
    }

    /** Equal for the same field of two objects, regardless of the pointers' kinds. */
    public int fieldKey(int slot) {
        return rows.fields[slot] / IS_ELEMENT;
    }

    public static boolean isElement(int fieldCode) {
        return (fieldCode & IS_ELEMENT) != 0;
    }

    /** The index, or the number of the name. */
    public static int keyIn(int fieldCode) {
        return fieldCode >>> KEY_SHIFT;
    }

    /** The object that a slot points to, or {@link ObjectList#NONE} if it is null or points to none. */
    public int target(int slot) {
        int[] known = targets;
        return (known == null ? resolveAll() : known)[slot];
    }

    /** Finds every slot's target now, on all cores. Otherwise the first call of {@link #target(int)} does. */
    void resolve() {
        if (targets == null) {
            resolveAll();
        }
    }

    public int target(RootPointer root) {
        if (root.target == 0) {
            return ObjectList.NONE;
        }
        return root.kind.isPossible() ? covering(root.target) : startingAt(root.target);
    }

    public int covering(long address) {
        return rows.covering(address);
    }

    public int startingAt(long address) {
        int object = covering(address);
        return object != ObjectList.NONE && address(object) == address ? object : ObjectList.NONE;
    }

    /** The first object at or after an address, or else {@link #size}. */
    public int firstFrom(long address) {
        return ObjectRows.firstFrom(rows.addresses, size(), address);
    }

    /** Whether an object is identical to an object in another heap of the same source. */
    public boolean isSame(int object, RuntimeHeap other, int theirs) {
        int from = firstSlot(object);
        int to = firstSlot(object + 1);
        int otherFrom = other.firstSlot(theirs);
        int otherTo = other.firstSlot(theirs + 1);
        return address(object) == other.address(theirs)
                && bytes(object) == other.bytes(theirs)
                && classOf(object) == other.classOf(theirs)
                && rows.flags[object] == other.rows.flags[theirs]
                && id(object) == other.id(theirs)
                && forward(object) == other.forward(theirs)
                && identity(object) == other.identity(theirs)
                && Arrays.equals(rows.pointers, from, to, other.rows.pointers, otherFrom, otherTo)
                && Arrays.equals(rows.fields, from, to, other.rows.fields, otherFrom, otherTo);
    }

    @Override
    public ObjectGraph graph() {
        return derived().graph();
    }

    @Override
    public Optional<CollectorState> collector() {
        return Optional.of(derived().state());
    }

    @Override
    public Optional<RuntimeHeap> listed() {
        return Optional.of(this);
    }

    @Override
    public boolean followsObjects() {
        return true;
    }

    @Override
    public Optional<RuntimeHeap> toVerify() {
        return identities == null ? listed() : Optional.empty();
    }

    @Override
    public Set<Omission> omissions() {
        return has(Trait.POSSIBLE_POINTERS) ? Set.of(Omission.RUNTIME_ROOTS) : Set.of();
    }

    @Override
    public String name(int object) {
        return rows.labels == null ? "" : requireNonNullElse(rows.labels[object], "");
    }

    @Override
    public long number(int object) {
        return name(object).isEmpty() ? id(object) : Readings.UNKNOWN;
    }

    @Override
    public GcHeader header(int object) {
        GcHeader.Generation generation = isYoung(object) ? GcHeader.Generation.EDEN : GcHeader.Generation.OLD;
        return new GcHeader(
                requireNonNullElse(colour(object), GcHeader.Colour.WHITE),
                has(Trait.GENERATIONS) ? generation : GcHeader.Generation.NONE,
                isOldCopy(object) ? GcHeader.Condition.OLD_COPY : GcHeader.Condition.SOUND,
                Readings.UNKNOWN,
                Readings.UNKNOWN,
                forward(object) == 0 ? Readings.UNKNOWN : forward(object));
    }

    @Override
    public boolean isOldCopy(int object) {
        return copyOf(object) != ObjectList.NONE;
    }

    /** The identity of an old copy is negative. */
    @Override
    public long identity(int object) {
        return identities == null ? address(object) : identities[object];
    }

    @Override
    public int find(long identity) {
        for (int object = 0; object < size(); object++) {
            if (identity(object) == identity) {
                return object;
            }
        }
        return ObjectList.NONE;
    }

    @Override
    public int pointsAt(int object, int reference) {
        return target(firstSlot(object) + reference);
    }

    @Override
    public boolean isPossible(int object, int reference) {
        return kind(firstSlot(object) + reference).isPossible();
    }

    @SuppressWarnings("EnumOrdinal")
    static int fieldCode(int key, boolean isElement, PointerKind kind) {
        return (key << KEY_SHIFT) | (isElement ? IS_ELEMENT : 0) | kind.ordinal();
    }

    static PointerKind kindIn(int fieldCode) {
        return KINDS[fieldCode & (IS_ELEMENT - 1)];
    }

    ObjectRows rows() {
        return rows;
    }

    /** It is made on first use, since most frames are only verified and stored. */
    private RuntimeGraph derived() {
        RuntimeGraph known = derived;
        if (known == null) {
            known = RuntimeGraph.of(this, spaces);
            derived = known;
        }
        return known;
    }

    /** Uses a hash table of the addresses: one cache miss per pointer, where a binary search has about ten. */
    private int[] resolveAll() {
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(2 * size() + 1);
        int[] table = new int[1 << bits];
        for (int object = size() - 1; object >= 0; object--) {
            table[placeIn(table, bits, address(object))] = object + 1;
        }
        int[] found = new int[rows.slots()];
        Batches.inParallel(found.length, (from, to) -> {
            for (int slot = from; slot < to; slot++) {
                long address = pointer(slot);
                int exact = address == 0 ? ObjectList.NONE : table[placeIn(table, bits, address)] - 1;
                found[slot] =
                        exact == ObjectList.NONE && address != 0 && kind(slot).isPossible() ? covering(address) : exact;
            }
        });
        targets = found;
        return found;
    }

    private int placeIn(int[] table, int bits, long address) {
        int place = (int) ((address * 0x9e3779b97f4a7c15L) >>> (Long.SIZE - bits));
        while (table[place] != 0 && address(table[place] - 1) != address) {
            place = (place + 1) & (table.length - 1);
        }
        return place;
    }
}
