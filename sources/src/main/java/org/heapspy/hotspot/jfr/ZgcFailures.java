package org.heapspy.hotspot.jfr;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import jdk.jfr.consumer.RecordedEvent;

/**
 * Finds the allocations that ZGC refused, for which JFR has no event. An allocation stall that gets its page lies
 * within a {@code jdk.ZPageAllocation} of the same thread, so a stall with no such event has failed.
 */
final class ZgcFailures {
    private record Stalled(long thread, long startNanos, long endNanos, boolean isSmallPage) {}

    private final List<Stalled> stalls = new ArrayList<>();

    /** For each thread, the end of each page allocation by its start. */
    private final Map<Long, NavigableMap<Long, Long>> pageAllocations = new HashMap<>();

    private int allocations;
    private long shortestAllocationNanos = Long.MAX_VALUE;

    void stalled(RecordedEvent event, long nanos) {
        stalls.add(new Stalled(
                threadOf(event),
                nanos,
                JfrEvents.nanosOf(event.getEndTime()),
                "Small".equals(event.getString("type"))));
    }

    void pageAllocated(RecordedEvent event, long nanos) {
        long end = JfrEvents.nanosOf(event.getEndTime());
        pageAllocations
                .computeIfAbsent(threadOf(event), thread -> new TreeMap<>())
                .put(nanos, end);
        shortestAllocationNanos = Math.min(shortestAllocationNanos, end - nanos);
        allocations++;
    }

    int size() {
        return allocations;
    }

    /** When each {@code OutOfMemoryError} was thrown, in nanoseconds since 1970. */
    List<Long> times(Collection<JfrEvents.Cycle> cycles) {
        NavigableMap<Long, Long> oldCycles = new TreeMap<>();
        cycles.stream()
                .filter(JfrEvents.Cycle::collectsOld)
                .forEach(cycle -> oldCycles.put(cycle.startNanos(), cycle.endNanos()));
        List<Long> times = new ArrayList<>();
        Set<Long> retrying = new HashSet<>();
        stalls.sort(Comparator.comparingLong(Stalled::startNanos));
        for (Stalled stall : stalls) {
            boolean isRetry = retrying.remove(stall.thread);
            if (hasFailed(stall, oldCycles)) {
                // A thread that gets no small page for a TLAB tries once more, for the object alone.
                if (stall.isSmallPage && !isRetry) {
                    retrying.add(stall.thread);
                } else {
                    times.add(stall.endNanos);
                }
            }
        }
        return times;
    }

    /** ZGC refuses an allocation only after a whole collection of the old objects. */
    private boolean hasFailed(Stalled stall, NavigableMap<Long, Long> oldCycles) {
        Map.Entry<Long, Long> cycle = oldCycles.ceilingEntry(stall.startNanos);
        Map.Entry<Long, Long> allocation = pageAllocations
                .getOrDefault(stall.thread, Collections.emptyNavigableMap())
                .floorEntry(stall.startNanos);
        // Page allocations may be disabled, or have a threshold that is longer than this stall.
        boolean wouldBeRecorded = stall.endNanos - stall.startNanos >= shortestAllocationNanos;
        return wouldBeRecorded
                && cycle != null
                && cycle.getValue() <= stall.endNanos
                && (allocation == null || allocation.getValue() < stall.endNanos);
    }

    private static long threadOf(RecordedEvent event) {
        return event.getThread() == null ? -1 : event.getThread().getId();
    }
}
