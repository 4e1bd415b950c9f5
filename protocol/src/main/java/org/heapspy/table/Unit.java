package org.heapspy.table;

/** What the numbers of a column count. Times are in microseconds. */
public enum Unit {
    /** An id, an index, or anything that is not a number. */
    NONE,
    COUNT,
    COUNT_CHANGE,
    BYTES,
    BYTES_CHANGE,
    DURATION,
    /** A time since the run began. */
    UPTIME
}
