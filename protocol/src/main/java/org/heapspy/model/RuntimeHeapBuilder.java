package org.heapspy.model;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Builds a runtime's heap for each safepoint in turn. Pointers, ids, colours and flags apply to the object that was
 * added last. If a {@linkplain Limits limit} is exceeded, the builder drops the heap and ignores all input until {@link
 * #build}.
 */
public final class RuntimeHeapBuilder {
    private final Map<String, Integer> numbers = new HashMap<>();
    private final GrowingList<String> names = new GrowingList<>();
    private ObjectRows rows = new ObjectRows(0, 0);
    private List<RuntimeHeap.RootPointer> roots = new ArrayList<>();
    private LongStream.Builder remembered = LongStream.builder();
    private int rememberedCount;
    private Set<Integer> youngSpaces = new TreeSet<>();
    private Set<RuntimeHeap.Trait> traits = EnumSet.noneOf(RuntimeHeap.Trait.class);
    private @Nullable CollectionStage stage;
    private boolean pastLimit;

    /** The number of a class's or a field's name. It stays the same in all the heaps of this builder. */
    public int name(String text) {
        Integer known = numbers.get(text);
        if (known != null) {
            return known;
        } else if (!hasRoom(numbers.size(), Limits.RUNTIME_NAMES)) {
            return 0;
        }
        names.add(text);
        numbers.put(text, numbers.size());
        return numbers.size() - 1;
    }

    public int names() {
        return numbers.size();
    }

    public boolean hasObject() {
        return rows.size > 0 || pastLimit;
    }

    public void object(long address, long bytes, int className) {
        if (hasRoom(rows.size, Limits.RUNTIME_OBJECTS)) {
            rows.add(address, bytes, className);
        }
    }

    public void field(int name, PointerKind kind, long target) {
        pointer(RuntimeHeap.fieldCode(name, false, kind), target);
    }

    public void element(int index, PointerKind kind, long target) {
        if (hasRoom(index, Limits.RUNTIME_POINTERS)) {
            pointer(RuntimeHeap.fieldCode(index, true, kind), target);
        }
    }

    /** {@code code} is as {@link RuntimeHeap#fieldCode(int)} gives it. */
    public void pointer(int code, long target) {
        if (hasRoom(rows.slots(), Limits.RUNTIME_POINTERS)) {
            rows.addPointer(code, target);
            noteKind(RuntimeHeap.kindIn(code));
        }
    }

    public void root(String name, PointerKind kind, long target) {
        if (hasRoom(roots.size(), Limits.RUNTIME_ROOTS)) {
            roots.add(new RuntimeHeap.RootPointer(name, kind, target));
            noteKind(kind);
        }
    }

    /** Keeps only the lowest 62 bits of the id. */
    public void id(long id) {
        if (flag(ObjectRows.HAS_ID)) {
            rows.ids = rows.orNewColumn(rows.ids);
            rows.ids[rows.size - 1] = id & (RuntimeHeap.FIRST_BEYOND_IDS - 1);
        }
    }

    /** Sets an id that is a string. */
    public void label(String label) {
        long hash = 0;
        for (int at = 0; at < label.length(); at++) {
            hash = Long.rotateLeft((hash ^ label.charAt(at)) * 0x9e3779b97f4a7c15L, 29) + 1;
        }
        id(hash);
        if (!pastLimit) {
            rows.labelColumn()[rows.size - 1] = label;
        }
    }

    /** Sets the label, or the id if the label is empty. */
    public void idOrLabel(long id, String label) {
        if (label.isEmpty()) {
            id(id);
        } else {
            label(label);
        }
    }

    @SuppressWarnings("EnumOrdinal")
    public void colour(GcHeader.Colour colour) {
        if (!pastLimit) {
            rows.flags[rows.size - 1] &= (byte) ~ObjectRows.COLOUR;
            flag(colour.ordinal() + 1);
        }
    }

    public void forward(long address) {
        if (!pastLimit && address != 0) {
            rows.forwards = rows.orNewColumn(rows.forwards);
            rows.forwards[rows.size - 1] = address;
        }
    }

    /** Sets an identity that was computed earlier. */
    public void identity(long identity) {
        if (!pastLimit) {
            rows.identities = rows.orNewColumn(rows.identities);
            rows.identities[rows.size - 1] = identity;
        }
    }

    public void young() {
        flag(ObjectRows.YOUNG);
        traits.add(RuntimeHeap.Trait.GENERATIONS);
    }

    public void youngSpace(int spaceId) {
        youngSpaces.add(spaceId);
        traits.add(RuntimeHeap.Trait.GENERATIONS);
    }

    public void remembered() {
        flag(ObjectRows.REMEMBERED);
    }

    /** Puts the object that covers an address in the remembered set. Address 0 only declares that the set exists. */
    public void remember(long address) {
        traits.add(RuntimeHeap.Trait.REMEMBERED_SET);
        if (address != 0 && hasRoom(rememberedCount++, Limits.RUNTIME_POINTERS)) {
            remembered.add(address);
        }
    }

    public void trait(RuntimeHeap.Trait trait) {
        traits.add(trait);
    }

    /** For a source that knows the stage more exactly than the event's name implies. */
    public void stage(CollectionStage known) {
        stage = known;
    }

    /** Adds {@code count} objects of an earlier heap whose names have the same numbers. */
    public void copy(RuntimeHeap heap, int first, int count) {
        int slots = heap.firstSlot(first + count) - heap.firstSlot(first);
        if (hasRoom(rows.size + count - 1, Limits.RUNTIME_OBJECTS)
                && hasRoom(rows.slots() + slots - 1, Limits.RUNTIME_POINTERS)) {
            rows.copy(heap.rows(), first, count);
        }
    }

    /** Empty if a limit was exceeded. The builder is then reset for the next heap. */
    public Optional<RuntimeHeap> build() {
        ObjectRows sorted = rows.sorted();
        remembered
                .build()
                .mapToInt(sorted::covering)
                .filter(object -> object != ObjectList.NONE)
                .forEach(object -> sorted.flags[object] |= ObjectRows.REMEMBERED);
        Optional<RuntimeHeap> heap = pastLimit
                ? Optional.empty()
                : Optional.of(new RuntimeHeap(
                        sorted, new RuntimeHeap.Notes(names.view(), roots, youngSpaces, traits, stage)));
        discard();
        return heap;
    }

    /** Resets the builder for the next heap. */
    public void discard() {
        // The next heap will be about as large.
        rows = new ObjectRows(rows.size + rows.size / 64, rows.slots() + rows.slots() / 64);
        roots = new ArrayList<>();
        remembered = LongStream.builder();
        rememberedCount = 0;
        youngSpaces = new TreeSet<>();
        traits = EnumSet.noneOf(RuntimeHeap.Trait.class);
        stage = null;
        pastLimit = false;
    }

    private void noteKind(PointerKind kind) {
        if (kind.isPossible()) {
            traits.add(RuntimeHeap.Trait.POSSIBLE_POINTERS);
        } else if (kind == PointerKind.WEAK) {
            traits.add(RuntimeHeap.Trait.WEAK_POINTERS);
        }
    }

    private boolean flag(int flag) {
        if (!pastLimit) {
            rows.flags[rows.size - 1] |= (byte) flag;
        }
        return !pastLimit;
    }

    private boolean hasRoom(int count, int limit) {
        if (count >= limit && !pastLimit) {
            pastLimit = true;
            rows = new ObjectRows(0, 0);
        }
        return !pastLimit;
    }
}
