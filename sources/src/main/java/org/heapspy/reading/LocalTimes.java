package org.heapspy.reading;

import java.time.Duration;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/**
 * What tells the order of a log's files where its dates are local, and so repeat in autumn.
 *
 * @param sincePause the time from the start of the pause before this file to that of its first, by a steady clock
 */
public record LocalTimes(
        long firstId,
        LocalDateTime firstPause,
        LocalDateTime lastPause,
        @Nullable Duration sincePause) {

    /** For a file with higher ids, which might also have been left by another VM. */
    public boolean comeAfter(LocalTimes earlier) {
        return (sincePause != null && ClockChanges.agree(earlier.lastPause, firstPause, sincePause))
                || ClockChanges.fellBack(earlier.lastPause, firstPause)
                || ClockChanges.fellBack(earlier.firstPause, firstPause);
    }
}
