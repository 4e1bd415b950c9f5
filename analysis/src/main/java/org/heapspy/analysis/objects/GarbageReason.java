package org.heapspy.analysis.objects;

import java.util.List;
import org.heapspy.model.GcHeader;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.Readings;
import org.heapspy.model.Strength;

/** Why a collector still holds an object that nothing reaches. */
public enum GarbageReason {
    OLD_COPY,
    /** Other garbage points to it, so its count stays above zero. */
    COUNTED,
    /** Its count is zero, and it is about to be freed. */
    COUNT_IS_ZERO,
    /** The trace under way has marked it. */
    FLOATING,
    /** It is young, and dead old objects point to it. */
    HELD_BY_OLD_GARBAGE,
    /** Young collections take it to be live. */
    OLD,
    /** Only a phantom reference, or other garbage, leads to it. */
    PHANTOM,
    NOT_YET_COLLECTED;

    static GarbageReason of(HeapSnapshot heap, int object, List<IncomingReferences.Referrer> referrers) {
        GcHeader header = heap.header(object);
        if (header.condition() == GcHeader.Condition.OLD_COPY) {
            return OLD_COPY;
        } else if (header.count() != Readings.UNKNOWN) {
            return header.count() > 0 ? COUNTED : COUNT_IS_ZERO;
        } else if (isOld(header) && header.colour() == GcHeader.Colour.WHITE) {
            return OLD;
        } else if (header.generation() != GcHeader.Generation.NONE
                && !isOld(header)
                && referrers.stream().anyMatch(from -> isOld(heap.header(from.object())))) {
            return HELD_BY_OLD_GARBAGE;
        } else if (header.colour() != GcHeader.Colour.WHITE) {
            return FLOATING;
        }
        return referrers.stream()
                        .anyMatch(from -> heap.graph().strength(from.object(), from.reference()) == Strength.NONE)
                ? PHANTOM
                : NOT_YET_COLLECTED;
    }

    private static boolean isOld(GcHeader header) {
        return header.generation() == GcHeader.Generation.OLD || header.generation() == GcHeader.Generation.LARGE;
    }
}
