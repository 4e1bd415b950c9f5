package org.heapspy.analysis.findings;

import java.util.ArrayList;
import java.util.List;

/** Adds up the time during which at least one thread was waiting. Overlapping waits count once. */
final class WallTime {
    /** Waits arrive nearly in order, so a new wait can overlap only recent waits. */
    private static final int MOST_KEPT = 256;

    private record Wait(long start, long end) {}

    /** Sorted and disjoint. */
    private final List<Wait> waits = new ArrayList<>();

    private long micros;

    /** Returns the part of the wait that no earlier wait covered. */
    long add(long start, long end) {
        long before = micros;
        var merged = new Wait(start, end);
        int at = waits.size();
        while (at > 0 && waits.get(at - 1).end >= start) {
            at--;
        }
        while (at < waits.size() && waits.get(at).start <= end) {
            Wait other = waits.remove(at);
            micros -= other.end - other.start;
            merged = new Wait(Math.min(merged.start, other.start), Math.max(merged.end, other.end));
        }
        waits.add(at, merged);
        micros += merged.end - merged.start;
        if (waits.size() == 2 * MOST_KEPT) {
            waits.subList(0, MOST_KEPT).clear();
        }
        return micros - before;
    }

    long micros() {
        return micros;
    }
}
