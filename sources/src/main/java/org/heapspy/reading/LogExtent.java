package org.heapspy.reading;

/**
 * Where one file of a log lies in its run.
 *
 * @param format files of different formats are never one run
 * @param first the place of its first entry, by its clock
 * @param startsVm whether it holds the start of a VM, and so continues no other file
 * @param dense whether it is mostly log, and not some other text that quotes or contains one
 * @param firstEntry is the same in a copy of the file, and seldom in any other
 */
public record LogExtent(
        String format,
        Clock clock,
        long first,
        long last,
        LogIds ids,
        boolean startsVm,
        boolean dense,
        String firstEntry) {
    public enum Clock {
        /** Microseconds since 1970. */
        DATE,
        /** Microseconds since some moment of this run. */
        UPTIME,
        /** Ids stand in for times. */
        NONE
    }
}
