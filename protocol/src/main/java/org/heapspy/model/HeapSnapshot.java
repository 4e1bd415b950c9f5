package org.heapspy.model;

import java.util.Optional;
import java.util.Set;

/** A heap at one moment: its graph, and what the source knows beside the graph. It never changes, and any thread may read it. */
public interface HeapSnapshot {
    ObjectGraph graph();

    /** In the order of the enum. */
    default Set<Omission> omissions() {
        return Set.of();
    }

    /** What the program calls an object, or empty. */
    default String name(int object) {
        return "";
    }

    /** The number by which captions call an object, or {@link Readings#UNKNOWN}. */
    default long number(int object) {
        return Readings.UNKNOWN;
    }

    /** Whether an object stands for a class, whose {@link #name} it then has, and whose static fields are among its references. */
    default boolean isClass(int object) {
        return false;
    }

    default GcHeader header(int object) {
        return GcHeader.UNKNOWN;
    }

    /** Whether the object is the stale copy that a collector left behind when it moved the object. */
    default boolean isOldCopy(int object) {
        return false;
    }

    /** What stays the same when an object moves, as far as the source can tell. */
    default long identity(int object) {
        return graph().address(object);
    }

    /** The object with an identity, or {@link ObjectGraph#NONE}. */
    default int find(long identity) {
        return graph().at(identity);
    }

    /** Where a reference really points: at the old place of its target, until the collector has updated it. */
    default int pointsAt(int object, int reference) {
        return graph().target(object, reference);
    }

    default Optional<CollectorState> collector() {
        return Optional.empty();
    }

    /** Whether a reference is conservative: a word that only looks like a pointer. */
    default boolean isPossible(int object, int reference) {
        return false;
    }

    /** The same objects, at the same positions, with their pointers as addresses. Present if it {@link #followsObjects}. */
    default Optional<RuntimeHeap> listed() {
        return Optional.empty();
    }

    /** Present if the heap has not been verified yet. A recording stores the verifier's findings instead. */
    default Optional<RuntimeHeap> toVerify() {
        return Optional.empty();
    }

    /** Whether an object keeps its {@link #identity} from one safepoint to the next. */
    default boolean followsObjects() {
        return false;
    }
}
