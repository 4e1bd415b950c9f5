package org.heapspy.reading;

import org.jspecify.annotations.Nullable;

/**
 * The position of one log file within its run.
 *
 * @param format files of different formats are never one run
 * @param first the time of its first entry, in the units of {@code clock}
 * @param startsVm whether it holds the start of a VM, and so continues no other file
 * @param dense whether it is mostly log, and not some other text that quotes or contains one
 * @param firstEntry the text of its first entry, for finding copies of the file
 * @param local null unless its dates are local time
 */
public record LogExtent(
        String format,
        Clock clock,
        long first,
        long last,
        LogIds ids,
        boolean startsVm,
        boolean dense,
        String firstEntry,
        @Nullable LocalTimes local) {
    public LogExtent notBefore(long time) {
        return new LogExtent(
                format, clock, Math.max(time, first), Math.max(time, last), ids, startsVm, dense, firstEntry, local);
    }

    public enum Clock {
        /** Microseconds since 1970. */
        DATE,
        /** Microseconds since some moment of this run. */
        UPTIME,
        /** Ids stand in for times. */
        NONE
    }
}
