package org.heapspy.reading;

import java.time.Duration;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/**
 * Orders a log's files when its dates are local time, which repeats an hour in autumn.
 *
 * @param sincePause the time between the starts of the previous pause and this file's first, by a monotonic clock
 */
public record LocalTimes(
        long firstId,
        LocalDateTime firstPause,
        LocalDateTime lastPause,
        @Nullable Duration sincePause) {

    /** Whether this file, which has higher ids, continues the earlier one rather than coming from another VM. */
    public boolean comeAfter(LocalTimes earlier) {
        return (sincePause != null && ClockChanges.agree(earlier.lastPause, firstPause, sincePause))
                || ClockChanges.fellBack(earlier.lastPause, firstPause)
                || ClockChanges.fellBack(earlier.firstPause, firstPause);
    }
}
