package org.heapspy.analysis.findings;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Adds up the time in which any thread waited. Threads that wait together lose that time once. */
final class WallTime {
    /** Waits come nearly in order, so only the latest can still be overlapped. */
    private static final int MOST_KEPT = 256;

    private final NavigableMap<Long, Long> endByStart = new TreeMap<>();
    private long micros;

    /** Returns how much of it is new. */
    long add(long start, long end) {
        long before = micros;
        long from = start;
        long to = end;
        for (Map.Entry<Long, Long> other = endByStart.floorEntry(to);
                other != null && other.getValue() >= from;
                other = endByStart.floorEntry(to)) {
            endByStart.remove(other.getKey());
            micros -= other.getValue() - other.getKey();
            from = Math.min(from, other.getKey());
            to = Math.max(to, other.getValue());
        }
        endByStart.put(from, to);
        micros += to - from;
        if (endByStart.size() > MOST_KEPT) {
            endByStart.pollFirstEntry();
        }
        return micros - before;
    }

    long micros() {
        return micros;
    }
}
