package org.heapspy.model;

import java.util.Collections;
import java.util.List;

/**
 * What a live source does at one kind of event: whether and how often it sends the event, how long it then waits, and
 * whether it pauses.
 */
public record EventFilter(boolean enabled, int delayMs, boolean pause, int period) {
    public static final int MAX_DELAY_MS = 10_000;
    public static final int MAX_PERIOD = 1000;
    public static final EventFilter DEFAULT = new EventFilter(true, 0, false, 1);

    // A period of 0 crashes the original server, so it is rejected here.
    public EventFilter {
        if (delayMs < 0 || delayMs > MAX_DELAY_MS || period < 1 || period > MAX_PERIOD) {
            throw new IllegalArgumentException("a filter needs a delay of 0 to 10000 ms and a period of 1 to 1000");
        }
    }

    public static List<EventFilter> defaults(int events) {
        return Collections.nCopies(events, DEFAULT);
    }

    /** Whether the event is sent when it has occurred {@code countSoFar} times before. */
    public boolean transmits(long countSoFar) {
        return enabled && countSoFar % period == 0;
    }
}
