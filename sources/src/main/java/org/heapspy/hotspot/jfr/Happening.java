package org.heapspy.hotspot.jfr;

/** The events of a flight recording that shape its frames, each reduced to what we use. Times are nanoseconds since 1970. */
sealed interface Happening {
    long nanos();

    record Summary(long nanos, long gcId, boolean after, long used, long committed) implements Happening {}

    record Pause(long nanos, long gcId, String name, long micros) implements Happening {}

    /** One row of a snapshot. A type of -1 is an uncommitted region. */
    record Region(long nanos, int index, int type, long start, long used) implements Happening {}

    record Change(long nanos, int index, int type) implements Happening {}
}
