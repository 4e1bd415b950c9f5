package org.heapspy.hotspot.memory;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;

/** Caches the free bytes of each malloc heap, so that a sample need not walk them all and a torn walk loses little. */
final class ArenaWalks {
    private static final long NANOS_PER_SAMPLE = 100_000_000;

    private final Map<Long, Long> free = new HashMap<>();
    private final Set<Long> walkedThisRound = new HashSet<>();
    private long deadlineNanos;
    private boolean wasCutShort;

    void beginSample() {
        if (!wasCutShort) {
            walkedThisRound.clear();
        }
        wasCutShort = false;
        deadlineNanos = System.nanoTime() + NANOS_PER_SAMPLE;
    }

    /** A heap that has never been walked whole counts as in use. */
    long freeBytes(long heap, Supplier<OptionalLong> walk) {
        if (free.containsKey(heap) && System.nanoTime() - deadlineNanos > 0) {
            wasCutShort |= !walkedThisRound.contains(heap);
        } else if (walkedThisRound.add(heap)) {
            walk.get().ifPresent(bytes -> free.put(heap, bytes));
        }
        return free.getOrDefault(heap, 0L);
    }

    boolean hasWalkedAny() {
        return !free.isEmpty();
    }
}
