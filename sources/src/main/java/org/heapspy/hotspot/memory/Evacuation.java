package org.heapspy.hotspot.memory;

import org.heapspy.model.GcHeader;

/**
 * What one pause did to a heap, by the samples on both sides of it.
 *
 * @param copied whether it was a young or a mixed collection
 * @param failed whether some objects could not be copied
 */
public record Evacuation(HeapSample before, HeapSample after, boolean copied, boolean failed) {
    enum Effect {
        /** Every object in the area has been copied or has died, and none has been overwritten yet. */
        EMPTIED,
        KEPT,
        UNKNOWN
    }

    Effect effectOn(HeapSample.Area area) {
        HeapSample.Area now = after.areaAt(area.bottom());
        boolean young =
                area.generation() == GcHeader.Generation.EDEN || area.generation() == GcHeader.Generation.SURVIVOR;
        // After such a collection, eden holds only the pending allocation, which has not been written yet.
        if (now == null || (copied && now.generation() == GcHeader.Generation.EDEN)) {
            return Effect.EMPTIED;
        } else if (now.generation() != area.generation() || (copied && young)) {
            return Effect.UNKNOWN;
        }
        return failed && area.generation() != GcHeader.Generation.LARGE ? Effect.UNKNOWN : Effect.KEPT;
    }
}
