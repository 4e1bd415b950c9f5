package org.heapspy.analysis.verify;

import java.util.Optional;
import java.util.stream.IntStream;
import org.heapspy.model.GcHeader;
import org.heapspy.model.ObjectList;
import org.heapspy.model.PointerKind;
import org.heapspy.model.RuntimeHeap;
import org.jspecify.annotations.Nullable;

/** The invariants of a single heap. Each method returns the first violation. */
final class Invariants {
    /** No machine can address more than this. */
    private static final long LARGEST_OBJECT = 1L << 48;

    /** An object with an absurd size or one that overlaps the next object, and the number of other such objects. */
    record Misplaced(int object, boolean overlaps, long others) {}

    private Invariants() {}

    static Optional<Misplaced> layout(RuntimeHeap heap) {
        int first = ObjectList.NONE;
        long count = 0;
        for (int object = 0; object < heap.size(); object++) {
            boolean overlaps = object + 1 < heap.size()
                    && Long.compareUnsigned(heap.address(object + 1) - heap.address(object), heap.bytes(object)) < 0;
            if ((overlaps || isAbsurd(heap, object)) && count++ == 0) {
                first = object;
            }
        }
        return count == 0 ? Optional.empty() : Optional.of(new Misplaced(first, !isAbsurd(heap, first), count - 1));
    }

    static Optional<Walk.Found> invalidPointers(Walk walk) {
        return walk.find(
                false,
                (owner, kind, value, target) ->
                        !kind.isPossible() && (target == ObjectList.NONE || walk.heap.isOldCopy(target)));
    }

    /**
     * When marking ends, nothing that is strongly reachable may be white. At the end of a collection the marks may have been
     * cleared, so only a black object's pointers count. A young collection marks no old object.
     */
    static Optional<Walk.Found> whiteObjects(Walk walk, @Nullable Moment start, boolean markingEnds) {
        RuntimeHeap heap = walk.heap;
        boolean onlyYoung = heap.has(RuntimeHeap.Trait.GENERATIONS) && !marksOldObjects(heap, start);
        // Where the marks are all cleared, or were never set, white says nothing.
        boolean hasMarks = IntStream.range(0, heap.size()).anyMatch(object -> isMarked(heap, object));
        if (!hasMarks && (!markingEnds || start == null)) {
            return Optional.empty();
        }
        return walk.find(
                true,
                (owner, kind, value, target) -> kind == PointerKind.STRONG
                        && target != ObjectList.NONE
                        && heap.colour(target) == GcHeader.Colour.WHITE
                        && !heap.isOldCopy(target)
                        && (!onlyYoung || heap.isYoung(target))
                        && (owner == ObjectList.NONE
                                ? markingEnds
                                : hasBeenReached(heap, owner, markingEnds, onlyYoung)));
    }

    static Optional<Walk.Found> notRemembered(Walk walk) {
        RuntimeHeap heap = walk.heap;
        if (!heap.has(RuntimeHeap.Trait.REMEMBERED_SET) || !heap.has(RuntimeHeap.Trait.GENERATIONS)) {
            return Optional.empty();
        }
        // Collectors keep weak pointers in lists of their own.
        return walk.find(
                false,
                (owner, kind, value, target) -> kind == PointerKind.STRONG
                        && owner != ObjectList.NONE
                        && target != ObjectList.NONE
                        && heap.isYoung(target)
                        && !heap.isYoung(owner)
                        && !heap.isRemembered(owner));
    }

    private static boolean hasBeenReached(RuntimeHeap heap, int owner, boolean markingEnds, boolean onlyYoung) {
        return markingEnds
                ? isMarked(heap, owner) || (onlyYoung && !heap.isYoung(owner))
                : heap.colour(owner) == GcHeader.Colour.BLACK;
    }

    /** Whether any old object is marked, ignoring those that have just been promoted. */
    private static boolean marksOldObjects(RuntimeHeap heap, @Nullable Moment start) {
        return IntStream.range(0, heap.size())
                .anyMatch(object -> isMarked(heap, object)
                        && !heap.isYoung(object)
                        && (start == null || start.heap().startingAt(heap.address(object)) != ObjectList.NONE));
    }

    private static boolean isMarked(RuntimeHeap heap, int object) {
        return heap.colour(object) == GcHeader.Colour.BLACK || heap.colour(object) == GcHeader.Colour.GREY;
    }

    private static boolean isAbsurd(RuntimeHeap heap, int object) {
        return heap.bytes(object) <= 0 || heap.bytes(object) > LARGEST_OBJECT;
    }
}
