package org.heapspy.analysis.verify;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.CollectionStage;
import org.heapspy.model.Corruption;
import org.heapspy.model.Corruption.Cause;
import org.heapspy.model.Corruption.Kind;
import org.heapspy.model.Corruption.Past;
import org.heapspy.model.Corruption.Pointer;
import org.heapspy.model.Corruption.Seen;
import org.heapspy.model.GcHeader;
import org.heapspy.model.ObjectList;
import org.heapspy.model.PointerKind;
import org.heapspy.model.Readings;
import org.heapspy.model.RuntimeHeap;
import org.jspecify.annotations.Nullable;

/**
 * Turns a broken invariant into a {@link Corruption}, using earlier safepoints to find its history and likely cause.
 *
 * @param earlier the last safepoint before the collector, or the program, began its latest changes
 * @param older the last safepoint before the latest completed collection
 */
record Explainer(
        Moment now,
        @Nullable Moment earlier,
        @Nullable Moment older,
        @Nullable Pairing pairing) {
    private static final int NONE = ObjectList.NONE;

    Corruption layout(Invariants.Misplaced found) {
        RuntimeHeap heap = now.heap();
        int object = found.object();
        return new Corruption(
                now.safepoint(),
                found.overlaps() ? Kind.OVERLAP : Kind.ABSURD_SIZE,
                found.overlaps() && !hasNewSize(object) ? Cause.ALLOCATED_TWICE : Cause.WRONG_SIZE,
                null,
                seen(heap, object),
                found.overlaps() ? seen(heap, object + 1) : null,
                null,
                found.others());
    }

    Corruption invalid(Walk.Found found) {
        RuntimeHeap heap = now.heap();
        Edge edge = found.edge();
        long value = edge.value(heap);
        Edge old = before(edge).orElse(null);
        int oldTarget = old == null ? NONE : old.target(earlierHeap());
        boolean isUnchanged = oldTarget != NONE && old != null && old.value(earlierHeap()) == value;
        if (isUnchanged) {
            Past past = past(requireNonNull(earlier), oldTarget, true);
            return of(
                    found, past.now() == 0 ? Kind.FREED_OBJECT : Kind.STALE_POINTER, causeOfDangling(edge, past), past);
        }
        // The pointer has been overwritten since then. Its new value may be an object's former address.
        Moment then = Stream.of(earlier, older)
                .filter(Objects::nonNull)
                .filter(moment -> moment.heap().startingAt(value) != NONE && pairing == null)
                .findFirst()
                .orElse(null);
        if (then != null) {
            Past past = past(then, then.heap().startingAt(value), false);
            boolean wasCollected = then.equals(older) || now.stage() == CollectionStage.END;
            return of(
                    found,
                    past.now() == 0 ? Kind.FREED_OBJECT : Kind.STALE_POINTER,
                    wasCollected ? Cause.NOT_ROOTED : Cause.FREED_EARLY,
                    past);
        }
        int place = heap.covering(value);
        if (place != NONE && heap.address(place) == value) {
            return of(
                    found,
                    Kind.STALE_POINTER,
                    Cause.NOT_UPDATED,
                    new Past(now.safepoint(), seen(heap, place), false, heap.forward(place)));
        }
        return of(
                found,
                place == NONE ? Kind.WILD_POINTER : Kind.INTERIOR_POINTER,
                writer(),
                old == null ? null : past(requireNonNull(earlier), oldTarget, true));
    }

    Corruption difference(Pairing.Difference found) {
        RuntimeHeap heap = now.heap();
        Edge edge = found.edge();
        Edge old = found.old();
        int oldTarget = old == null ? NONE : old.target(earlierHeap());
        Past past = past(requireNonNull(earlier), oldTarget, true);
        if (edge.index() == NONE) {
            var cleared = new Pointer(
                    seen(heap, edge.owner()), requireNonNull(old).name(earlierHeap()), Integer.MAX_VALUE, 0);
            return new Corruption(
                    now.safepoint(),
                    Kind.WRONG_POINTER,
                    Cause.WRITTEN_BY_COLLECTOR,
                    cleared,
                    null,
                    null,
                    past,
                    found.others());
        }
        var asFound = new Walk.Found(edge, found.others());
        // The pairing may have taken the wrong object for the copy, so treat the new address as unknown.
        Past known = past.now() != 0 && past.now() == edge.value(heap)
                ? new Past(past.safepoint(), past.object(), true, Readings.UNKNOWN)
                : past;
        if (old != null && old.value(earlierHeap()) == edge.value(heap)) {
            return of(asFound, Kind.WRONG_POINTER, causeOfDangling(edge, known), known);
        } else if (found.isTwin()) {
            return new Corruption(
                    now.safepoint(),
                    Kind.COPIED_TWICE,
                    Cause.NO_FORWARDING,
                    pointer(edge),
                    seen(heap, edge.target(heap)),
                    seen(heap, requireNonNull(pairing).copyOf(oldTarget)),
                    past,
                    found.others());
        }
        return of(asFound, Kind.WRONG_POINTER, Cause.WRITTEN_BY_COLLECTOR, known);
    }

    Corruption white(Walk.Found found) {
        RuntimeHeap heap = now.heap();
        Edge edge = found.edge();
        Cause cause = Cause.NOT_TRACED;
        if (!edge.isRoot() && heap.colour(edge.owner()) == GcHeader.Colour.GREY) {
            cause = Cause.LEFT_GREY;
        } else if (!edge.isRoot() && wasMarkedAtStart(edge.owner())) {
            cause = Cause.MARK_NOT_CLEARED;
        } else if (earlier == null
                || before(edge)
                        .filter(old -> old.value(earlierHeap()) == edge.value(heap))
                        .isEmpty()) {
            cause = edge.isRoot() ? Cause.NOT_TRACED : Cause.NO_BARRIER;
        }
        return of(found, Kind.WHITE_OBJECT, cause, null);
    }

    Corruption notRemembered(Walk.Found found) {
        int old = earlier == null
                ? NONE
                : earlier.heap().find(now.heap().identity(found.edge().owner()));
        boolean wasRemembered = old != NONE && earlierHeap().isRemembered(old);
        return of(
                found,
                Kind.NOT_REMEMBERED,
                now.stage() == CollectionStage.END || wasRemembered
                        ? Cause.DROPPED_FROM_REMEMBERED_SET
                        : Cause.NO_BARRIER,
                null);
    }

    private boolean wasMarkedAtStart(int object) {
        int old = earlier == null || earlier.stage() != CollectionStage.START
                ? NONE
                : earlierHeap().find(now.heap().identity(object));
        return old != NONE && earlierHeap().colour(old) == GcHeader.Colour.BLACK;
    }

    /** Whether the object's class had instances earlier, but none of this size. */
    private boolean hasNewSize(int object) {
        RuntimeHeap heap = now.heap();
        Set<Long> sizes = Stream.ofNullable(earlier)
                .map(Moment::heap)
                .flatMap(then -> IntStream.range(0, then.size())
                        .filter(old -> then.classOf(old) == heap.classOf(object))
                        .mapToObj(then::bytes))
                .collect(Collectors.toSet());
        return !sizes.isEmpty() && !sizes.contains(heap.bytes(object));
    }

    private Cause causeOfDangling(Edge edge, Past past) {
        if (edge.kind(now.heap()) == PointerKind.WEAK && past.now() == 0) {
            return Cause.WEAK_NOT_CLEARED;
        } else if (past.now() != 0 || (pairing != null && (pairing.hasMoved() || isEvacuated()))) {
            return Cause.NOT_UPDATED;
        }
        return now.stage() == CollectionStage.END ? Cause.NOT_TRACED : Cause.FREED_EARLY;
    }

    /** Whether no object is at an address that held one before, as after a copying collection. */
    private boolean isEvacuated() {
        RuntimeHeap heap = now.heap();
        return heap.size() > 0
                && IntStream.range(0, heap.size())
                        .noneMatch(object -> earlierHeap().startingAt(heap.address(object)) != NONE);
    }

    private Cause writer() {
        if (pairing != null) {
            return Cause.WRITTEN_BY_COLLECTOR;
        }
        return earlier == null || now.stage() == CollectionStage.END ? Cause.UNKNOWN_WRITER : Cause.WRITTEN_BY_PROGRAM;
    }

    private Optional<Edge> before(Edge edge) {
        RuntimeHeap heap = now.heap();
        return Optional.ofNullable(earlier)
                .flatMap(then -> edge.in(
                        then.heap(), edge.isRoot() ? NONE : then.heap().find(heap.identity(edge.owner())), heap));
    }

    private Past past(Moment then, int object, boolean wasTarget) {
        int successor = object == NONE ? NONE : now.heap().find(then.heap().identity(object));
        int[] successors = successor == NONE ? new int[0] : new int[] {successor};
        if (successor == NONE && object != NONE && pairing != null && then.equals(earlier)) {
            successors = pairing.likelyCopiesOf(object);
        }
        long address = successors.length == 1 ? now.heap().address(successors[0]) : Readings.UNKNOWN;
        return new Past(then.safepoint(), seen(then.heap(), object), wasTarget, successors.length == 0 ? 0 : address);
    }

    private Corruption of(Walk.Found found, Kind kind, Cause cause, @Nullable Past past) {
        RuntimeHeap heap = now.heap();
        long value = found.edge().value(heap);
        return new Corruption(
                now.safepoint(),
                kind,
                cause,
                pointer(found.edge()),
                seen(heap, value == 0 ? NONE : heap.covering(value)),
                null,
                past,
                found.others());
    }

    private Pointer pointer(Edge edge) {
        RuntimeHeap heap = now.heap();
        return new Pointer(
                seen(heap, edge.owner()),
                edge.name(heap),
                edge.isRoot() ? edge.index() : edge.index() - heap.firstSlot(edge.owner()),
                edge.value(heap));
    }

    private RuntimeHeap earlierHeap() {
        return requireNonNull(earlier).heap();
    }

    private static @Nullable Seen seen(RuntimeHeap heap, int object) {
        return object == NONE
                ? null
                : new Seen(
                        heap.address(object),
                        heap.bytes(object),
                        heap.className(object),
                        heap.number(object) == Readings.UNKNOWN
                                ? heap.name(object)
                                : Long.toString(heap.number(object)));
    }
}
