package org.heapspy.analysis.objects;

import org.heapspy.model.GcHeader;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Readings;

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
    /** Only weak, soft or phantom references, or other garbage, lead to it. */
    WEAKLY_HELD,
    NOT_YET_COLLECTED;

    public static GarbageReason of(ObjectGraph graph, int object, HeapAnalysis.Referrers referrers) {
        GcHeader header = graph.header(object);
        if (header.condition() == GcHeader.Condition.OLD_COPY) {
            return OLD_COPY;
        } else if (header.count() != Readings.UNKNOWN) {
            return header.count() > 0 ? COUNTED : COUNT_IS_ZERO;
        } else if (isOld(header) && header.colour() == GcHeader.Colour.WHITE) {
            return OLD;
        } else if (header.generation() != GcHeader.Generation.NONE
                && !isOld(header)
                && referrers.first().stream().anyMatch(from -> isOld(graph.header(from.object())))) {
            return HELD_BY_OLD_GARBAGE;
        } else if (header.colour() != GcHeader.Colour.WHITE) {
            return FLOATING;
        }
        return referrers.first().stream()
                        .anyMatch(from -> graph.strongTarget(from.object(), from.reference()) == ObjectGraph.NONE)
                ? WEAKLY_HELD
                : NOT_YET_COLLECTED;
    }

    private static boolean isOld(GcHeader header) {
        return header.generation() == GcHeader.Generation.OLD || header.generation() == GcHeader.Generation.LARGE;
    }
}
