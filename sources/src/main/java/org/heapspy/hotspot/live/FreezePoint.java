package org.heapspy.hotspot.live;

import java.util.List;

/**
 * A marker at which a JVM may stay frozen.
 *
 * @param events those whose filters apply there
 */
record FreezePoint(long stamp, Kind kind, List<Integer> events) {
    enum Kind {
        BEFORE_COLLECTION,
        AFTER_COLLECTION,
        /** The start of a VM safepoint with no collection. It serves a pause, but not a step. */
        OTHER
    }
}
