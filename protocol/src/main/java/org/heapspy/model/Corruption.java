package org.heapspy.model;

import org.jspecify.annotations.Nullable;

/**
 * What is wrong with a heap at its first bad safepoint.
 *
 * @param pointer null if the objects themselves are at fault
 * @param target what the pointer leads to or into, or else the object at fault
 * @param other the object that overlaps the target, or the target's twin
 * @param past null if no earlier safepoint explains it
 * @param alike how many other pointers or objects are at fault
 */
public record Corruption(
        @Override long safepoint,
        Kind kind,
        Cause cause,
        @Nullable Pointer pointer,
        @Nullable Seen target,
        @Nullable Seen other,
        @Nullable Past past,
        long alike)
        implements Defect {
    // The order of each enum is the recording format's.

    public enum Kind {
        /** A pointer to the old place of an object that has moved. */
        STALE_POINTER,
        FREED_OBJECT,
        INTERIOR_POINTER,
        WILD_POINTER,
        /** A collection has redirected the pointer to another object, cleared it or set it. */
        WRONG_POINTER,
        COPIED_TWICE,
        OVERLAP,
        ABSURD_SIZE,
        /** Marking has ended without reaching a live object. */
        WHITE_OBJECT,
        NOT_REMEMBERED
    }

    /** The most likely cause of the corruption. */
    public enum Cause {
        NOT_UPDATED,
        NOT_TRACED,
        WEAK_NOT_CLEARED,
        /** The program held a pointer outside any root during a collection, and then stored it. */
        NOT_ROOTED,
        FREED_EARLY,
        WRITTEN_BY_COLLECTOR,
        WRITTEN_BY_PROGRAM,
        /** The pointer was already bad when it was first seen, so its writer is unknown. */
        UNKNOWN_WRITER,
        NO_FORWARDING,
        ALLOCATED_TWICE,
        WRONG_SIZE,
        LEFT_GREY,
        NO_BARRIER,
        DROPPED_FROM_REMEMBERED_SET,
        MARK_NOT_CLEARED
    }

    /** An object at one safepoint. {@code id} is empty unless the runtime gave one. */
    public record Seen(long address, long bytes, String className, String id) {}

    /**
     * A root, which has no owner, or a field.
     *
     * @param position among the roots, or among the owner's pointers
     */
    public record Pointer(@Nullable Seen owner, String name, int position, long value) {}

    /**
     * What the heap held at an earlier safepoint.
     *
     * @param object the object at that time, or null if the pointer was null
     * @param wasTarget whether the pointer led to the object. If not, the object only lay where the pointer now leads
     * @param now the object's current address, 0 if it is gone, or {@link Readings#UNKNOWN}
     */
    public record Past(long safepoint, @Nullable Seen object, boolean wasTarget, long now) {}

    /** The object at fault, or the owner of the faulty field. Null if a root is at fault. */
    public @Nullable Seen subject() {
        return pointer == null ? target : pointer.owner();
    }
}
