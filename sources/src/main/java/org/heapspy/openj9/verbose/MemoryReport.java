package org.heapspy.openj9.verbose;

import java.util.HashMap;
import java.util.Map;
import org.heapspy.model.Readings;
import org.heapspy.openj9.HeapShape;
import org.heapspy.openj9.Occupancy;

/** Gathers the figures of one report on the heap, which has a tag for each part. */
final class MemoryReport {
    private final Map<String, Occupancy.Amount> parts = new HashMap<>();
    private boolean malformed;

    void put(String part, long free, long total) {
        malformed |= free == Readings.UNKNOWN || total == Readings.UNKNOWN;
        parts.put(part, new Occupancy.Amount(free, total));
    }

    boolean isValid() {
        return !malformed && (parts.containsKey("heap") || parts.containsKey("tenure"));
    }

    HeapShape shape() {
        if (parts.containsKey("nursery")) {
            return HeapShape.GENERATIONS;
        } else if (parts.containsKey("eden")) {
            return HeapShape.EDEN_AND_REST;
        }
        return parts.containsKey("loa") ? HeapShape.OLD_AND_LARGE : HeapShape.WHOLE;
    }

    Occupancy occupancy() {
        Occupancy.Amount young = parts.getOrDefault("nursery", part("eden"));
        return new Occupancy(young, parts.getOrDefault("tenure", part("heap").less(young)), part("loa"));
    }

    private Occupancy.Amount part(String name) {
        return parts.getOrDefault(name, Occupancy.Amount.NONE);
    }
}
