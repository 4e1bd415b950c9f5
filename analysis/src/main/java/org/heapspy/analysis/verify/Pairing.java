package org.heapspy.analysis.verify;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.heapspy.model.ObjectList;
import org.heapspy.model.PointerKind;
import org.heapspy.model.Readings;
import org.heapspy.model.RuntimeHeap;
import org.jspecify.annotations.Nullable;

/**
 * Pairs each object with its copy by walking the heaps before and after a collection in step, from the roots. A
 * collection must preserve the reachable graph, so any difference between the walks is a wrong pointer.
 */
final class Pairing {
    private static final int NONE = ObjectList.NONE;

    final RuntimeHeap before;
    final RuntimeHeap after;
    private final int[] copies;
    private final int[] originals;
    /** For each queued object, the pointer in the later heap through which it was paired. */
    private final int[] viaOwners;

    private final int[] viaIndexes;
    private final int[] queue;

    /** Deferred pointers, whose target has the right class but a different set of null fields. */
    private final Deque<Difference> deferred = new ArrayDeque<>();

    private @Nullable Difference firstDifference;
    private long differing;
    private int next;
    private int end;
    private boolean moved;

    /**
     * A pointer that, after the collection, does not lead to the copy of its former target.
     *
     * @param edge its index is {@link ObjectList#NONE} for a field that is no longer listed
     * @param old the same pointer before the collection, or null if the field was not listed then
     * @param isTwin whether it leads to a second copy
     */
    record Difference(Edge edge, @Nullable Edge old, boolean isTwin, long others) {}

    Pairing(RuntimeHeap before, RuntimeHeap after) {
        this.before = before;
        this.after = after;
        copies = none(before.size());
        originals = none(after.size());
        viaOwners = new int[before.size()];
        viaIndexes = new int[before.size()];
        queue = new int[before.size()];
        int[] oldRoots = sameRoots(before, after);
        for (int root = 0; root < oldRoots.length; root++) {
            if (oldRoots[root] != NONE) {
                RuntimeHeap.RootPointer old = before.roots().get(oldRoots[root]);
                RuntimeHeap.RootPointer now = after.roots().get(root);
                follow(
                        NONE,
                        root,
                        NONE,
                        oldRoots[root],
                        now.kind(),
                        before.target(old),
                        now.target(),
                        after.target(now));
            }
        }
        trace();
        // If the target turned out to be another object's copy, the pointer is wrong. Otherwise one of its fields is.
        for (Difference postponed = deferred.poll(); postponed != null; postponed = deferred.poll()) {
            Edge old = requireNonNull(postponed.old());
            pair(
                    postponed.edge().owner(),
                    postponed.edge().index(),
                    old.owner(),
                    old.index(),
                    old.target(before),
                    postponed.edge().target(after));
            trace();
        }
        if (after.has(RuntimeHeap.Trait.WEAK_POINTERS)) {
            checkWeakPointers();
        }
    }

    /** For each root after the collection, the index of the same-named root before it. Duplicates match in order. */
    static int[] sameRoots(RuntimeHeap before, RuntimeHeap after) {
        Map<String, Deque<Integer>> byName = new HashMap<>();
        for (int root = 0; root < before.roots().size(); root++) {
            byName.computeIfAbsent(before.roots().get(root).name(), name -> new ArrayDeque<>(1))
                    .add(root);
        }
        return after.roots().stream()
                .mapToInt(root -> Optional.ofNullable(byName.get(root.name()))
                        .map(Deque::poll)
                        .orElse(NONE))
                .toArray();
    }

    int copyOf(int old) {
        return copies[old];
    }

    int originalOf(int object) {
        return originals[object];
    }

    Optional<Difference> difference() {
        return Optional.ofNullable(firstDifference)
                .map(this::blamed)
                .map(first -> new Difference(first.edge, first.old, first.isTwin, differing - 1));
    }

    /**
     * Picks the wrong one of two pointers that now lead to the same object, since the walk only notices the second. A
     * moving collector has more likely failed to update one, and a non-moving collector has more likely changed one.
     */
    private Difference blamed(Difference found) {
        int target = found.edge.index() == NONE ? NONE : found.edge.target(after);
        int rival = target == NONE ? NONE : originals[target];
        if (rival == NONE
                || found.old == null
                || found.old.target(before) == NONE
                || !isAlike(found.old.target(before), target)) {
            return found;
        }
        int queued = IntStream.range(0, end)
                .filter(at -> queue[at] == rival)
                .findFirst()
                .orElseThrow();
        var first = new Edge(viaOwners[queued], viaIndexes[queued]);
        boolean firstChanged = before.address(rival) != after.address(target);
        boolean secondChanged = found.old.value(before) != after.address(target);
        boolean othersMoved = IntStream.range(0, end)
                .map(at -> queue[at])
                .anyMatch(old -> old != rival && before.address(old) != after.address(copies[old]));
        if (firstChanged == secondChanged || firstChanged == othersMoved) {
            return found;
        }
        return first.in(before, first.isRoot() ? NONE : originals[first.owner()], after)
                .map(old -> new Difference(first, old, false, 0))
                .orElse(found);
    }

    /**
     * Up to two unpaired objects that could be the copy of an unpaired old object. A compactor moves an object even if
     * it fails to update the only pointer to it.
     */
    int[] likelyCopiesOf(int old) {
        return IntStream.range(0, moved ? after.size() : 0)
                .filter(object -> originals[object] == NONE
                        && !after.isOldCopy(object)
                        && isAlike(old, object)
                        && hasSameFields(old, object))
                .filter(object -> before.startingAt(after.address(object)) == NONE
                        || !isSameRow(before.startingAt(after.address(object)), object))
                .filter(object -> IntStream.range(0, after.firstSlot(object + 1) - after.firstSlot(object))
                        .allMatch(field -> {
                            int was = before.target(before.firstSlot(old) + field);
                            int is = after.target(after.firstSlot(object) + field);
                            return was == NONE ? is == NONE : is != NONE && (copies[was] == NONE || copies[was] == is);
                        }))
                .limit(2)
                .toArray();
    }

    /** Whether an unpaired object is unchanged, like garbage that the collection has not touched. */
    private boolean isSameRow(int old, int object) {
        return copies[old] == NONE
                && isAlike(old, object)
                && hasSameFields(old, object)
                && IntStream.range(0, after.firstSlot(object + 1) - after.firstSlot(object))
                        .allMatch(field -> before.pointer(before.firstSlot(old) + field)
                                == after.pointer(after.firstSlot(object) + field));
    }

    boolean hasMoved() {
        return moved;
    }

    private void trace() {
        for (; next < end; next++) {
            int old = queue[next];
            int copy = copies[old];
            int from = before.firstSlot(old);
            int slot = after.firstSlot(copy);
            int[] oldSlots = hasSameFields(old, copy) ? null : matchFields(old, copy);
            for (int field = 0; slot < after.firstSlot(copy + 1); slot++, field++) {
                int oldSlot = oldSlots == null ? from + field : oldSlots[field];
                follow(
                        copy,
                        slot,
                        old,
                        oldSlot,
                        after.kind(slot),
                        oldSlot == NONE ? NONE : before.target(oldSlot),
                        after.pointer(slot),
                        after.target(slot));
            }
        }
    }

    private void follow(
            int owner, int index, int oldOwner, int oldIndex, PointerKind kind, int old, long value, int target) {
        boolean isInvalid = value != 0 && (target == NONE || after.isOldCopy(target));
        // Invalid pointers are reported by a separate check.
        if (kind != PointerKind.STRONG
                || isInvalid
                || (old == NONE ? value == 0 : copies[old] == target && target != NONE)) {
            return;
        } else if (old == NONE || target == NONE || !isAlike(old, target)) {
            differ(owner, index, oldOwner, oldIndex, false);
        } else if (copies[old] == NONE
                && originals[target] == NONE
                && before.id(old) == Readings.UNKNOWN
                && !hasSameNulls(old, target)) {
            deferred.add(new Difference(new Edge(owner, index), new Edge(oldOwner, oldIndex), false, 0));
        } else {
            pair(owner, index, oldOwner, oldIndex, old, target);
        }
    }

    private void pair(int owner, int index, int oldOwner, int oldIndex, int old, int target) {
        if (copies[old] == NONE && originals[target] == NONE) {
            copies[old] = target;
            originals[target] = old;
            viaOwners[end] = owner;
            viaIndexes[end] = index;
            moved = moved || before.address(old) != after.address(target);
            queue[end++] = old;
        } else if (copies[old] != target) {
            differ(
                    owner,
                    index,
                    oldOwner,
                    oldIndex,
                    originals[target] == NONE && before.address(old) != after.address(copies[old]));
        }
    }

    private void differ(int owner, int index, int oldOwner, int oldIndex, boolean isTwin) {
        if (differing++ == 0) {
            firstDifference = new Difference(
                    new Edge(owner, index), oldIndex == NONE ? null : new Edge(oldOwner, oldIndex), isTwin, 0);
        }
    }

    /** A weak pointer may have been cleared. Otherwise it must lead to its target's copy, and not to another's. */
    private void checkWeakPointers() {
        for (int at = 0; at < end; at++) {
            int old = queue[at];
            int copy = copies[old];
            int fields = hasSameFields(old, copy) ? after.firstSlot(copy + 1) - after.firstSlot(copy) : 0;
            for (int field = 0; field < fields; field++) {
                int slot = after.firstSlot(copy) + field;
                int oldTarget = before.target(before.firstSlot(old) + field);
                int target = after.target(slot);
                if (after.kind(slot) == PointerKind.WEAK
                        && target != NONE
                        && oldTarget != NONE
                        && originals[target] != NONE
                        && originals[target] != oldTarget) {
                    differ(copy, slot, old, before.firstSlot(old) + field, false);
                }
            }
        }
    }

    /** Compares ids if there are any, since a copy's size may differ, as when a hash code is appended. */
    private boolean isAlike(int old, int target) {
        if (before.id(old) != Readings.UNKNOWN && after.id(target) != Readings.UNKNOWN) {
            return before.id(old) == after.id(target);
        }
        return before.classOf(old) == after.classOf(target) && before.bytes(old) == after.bytes(target);
    }

    private boolean hasSameFields(int old, int copy) {
        int from = before.firstSlot(old);
        int to = after.firstSlot(copy);
        int count = before.firstSlot(old + 1) - from;
        boolean same = count == after.firstSlot(copy + 1) - to;
        for (int field = 0; same && field < count; field++) {
            same = before.fieldKey(from + field) == after.fieldKey(to + field);
        }
        return same;
    }

    private boolean hasSameNulls(int old, int copy) {
        return strongFields(before, old) == strongFields(after, copy);
    }

    /** An order-independent hash of which strong fields are non-null. */
    private static long strongFields(RuntimeHeap heap, int object) {
        long digest = 0;
        for (int slot = heap.firstSlot(object); slot < heap.firstSlot(object + 1); slot++) {
            digest += heap.pointer(slot) != 0 && heap.kind(slot) == PointerKind.STRONG
                    ? Long.rotateLeft((heap.fieldKey(slot) + 1) * 0x9e3779b97f4a7c15L, 31) * 0xbf58476d1ce4e5b9L
                    : 0;
        }
        return digest;
    }

    /** For each field of the copy, its slot in the original. A runtime may reorder fields and omit null ones. */
    private int[] matchFields(int old, int copy) {
        Map<Integer, Deque<Integer>> byKey = new LinkedHashMap<>();
        for (int slot = before.firstSlot(old); slot < before.firstSlot(old + 1); slot++) {
            byKey.computeIfAbsent(before.fieldKey(slot), key -> new ArrayDeque<>(1))
                    .add(slot);
        }
        int[] slots = IntStream.range(after.firstSlot(copy), after.firstSlot(copy + 1))
                .map(slot -> Optional.ofNullable(byKey.get(after.fieldKey(slot)))
                        .map(Deque::poll)
                        .orElse(NONE))
                .toArray();
        byKey.values().stream()
                .flatMap(Deque::stream)
                .filter(slot -> before.kind(slot) == PointerKind.STRONG && before.pointer(slot) != 0)
                .forEach(slot -> differ(copy, NONE, old, slot, false));
        return slots;
    }

    private static int[] none(int count) {
        int[] all = new int[count];
        Arrays.fill(all, NONE);
        return all;
    }
}
