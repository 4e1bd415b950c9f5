package org.heapspy.model;

import java.util.Optional;
import java.util.Set;

/** A heap at one moment: its object graph, and anything else that the source knows. It is immutable and thread-safe. */
public interface HeapSnapshot {
    ObjectGraph graph();

    /** In the order of the enum. */
    default Set<Omission> omissions() {
        return Set.of();
    }

    /** The program's name for an object, or empty. */
    default String name(int object) {
        return "";
    }

    /** The object's number in captions, or {@link Readings#UNKNOWN}. */
    default long number(int object) {
        return Readings.UNKNOWN;
    }

    /**
     * Whether an object represents a class. If so, its {@link #name} is the class's, and its references include the
     * static fields.
     */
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

    /** A number that stays the same when the object moves, if the source can follow it. */
    default long identity(int object) {
        return graph().address(object);
    }

    /** The object with an identity, or {@link ObjectGraph#NONE}. */
    default int find(long identity) {
        return graph().at(identity);
    }

    /** The object that a reference really points to, which is the target's old copy until the collector updates it. */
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
