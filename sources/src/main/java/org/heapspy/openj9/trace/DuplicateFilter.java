package org.heapspy.openj9.trace;

import java.util.ArrayDeque;
import java.util.Deque;

/** Detects duplicates: a Snap has its latest collections both in their thread's ring buffer and in a shared one. */
final class DuplicateFilter {
    private static final long SHARED_RING = 0;
    private static final int TOLERANCE_MICROS = 1000;
    private static final int MAX_RECENT = 32;

    private final TraceClock clock;
    private final Deque<Tracepoint> recent = new ArrayDeque<>();

    DuplicateFilter(TraceClock clock) {
        this.clock = clock;
    }

    boolean isDuplicate(Tracepoint point) {
        boolean duplicate = recent.removeIf(other -> (other.thread() == SHARED_RING) != (point.thread() == SHARED_RING)
                && other.number() == point.number()
                && other.arguments().equals(point.arguments())
                && Math.abs(clock.micros(point.ticks()) - clock.micros(other.ticks())) <= TOLERANCE_MICROS);
        if (!duplicate) {
            recent.addLast(point);
        }
        if (recent.size() > MAX_RECENT) {
            recent.removeFirst();
        }
        return duplicate;
    }
}
