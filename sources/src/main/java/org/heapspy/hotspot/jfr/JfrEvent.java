package org.heapspy.hotspot.jfr;

/**
 * The events of a flight recording that shape its frames and collections, each reduced to what we use. Times are
 * nanoseconds since 1970.
 */
sealed interface JfrEvent {
    long nanos();

    record Summary(long nanos, long gcId, boolean after, long used, long committed) implements JfrEvent {}

    record Pause(long nanos, long gcId, String name, long micros) implements JfrEvent {}

    /** JDK 8 tags this event with the cycle's id, so only its time shows which full collection it belongs to. */
    record ConcurrentModeFailure(long nanos) implements JfrEvent {}

    /** Follows the last event of a collection. */
    record End(long nanos, long gcId) implements JfrEvent {}

    /** One row of a snapshot. A type of -1 is an uncommitted region. */
    record Region(long nanos, int index, int type, long start, long used) implements JfrEvent {}

    record Change(long nanos, int index, int type) implements JfrEvent {}
}
