package org.heapspy.compose;

import java.time.Instant;
import org.heapspy.model.Run;

/** Wall-clock times as text. */
public final class TimeOfDay {
    private static final long NANOS_A_SECOND = 1_000_000_000;
    private static final long NANOS_A_DAY = 86_400 * NANOS_A_SECOND;

    private TimeOfDay() {}

    /** In UTC, to the nanosecond, as in {@code 17:21:35.508329000}. */
    public static String of(long nanosSince1970) {
        long nanos = Math.floorMod(nanosSince1970, NANOS_A_DAY);
        long seconds = nanos / NANOS_A_SECOND;
        return padded(seconds / 3600, 100) + ":" + padded(seconds / 60 % 60, 100) + ":" + padded(seconds % 60, 100)
                + "." + padded(nanos % NANOS_A_SECOND, NANOS_A_SECOND);
    }

    /** In UTC, to the second, as in {@code 2026-01-31T17:21:35Z}. Formats store a missing time as 0. */
    public static String withDate(long epochMillis) {
        return epochMillis <= 0
                ? Run.NOT_STORED
                : Instant.ofEpochSecond(epochMillis / 1000).toString();
    }

    private static String padded(long number, long bound) {
        return Long.toString(bound + number).substring(1);
    }
}
