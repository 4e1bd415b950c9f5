package org.heapspy.timeline;

import org.heapspy.model.Readings;

/** Converts a run's own time to wall-clock time. */
public record ClockTime(RunIndex index) {
    /**
     * A smaller difference between a collection's timestamp and the run's time is rounding. A larger one means a sleep
     * or a clock change.
     */
    private static final long ROUNDING_MILLIS = 1000;

    public boolean isKnown() {
        return startEpochMillis() != Readings.UNKNOWN;
    }

    /** The clock must be known. */
    public double epochMillis(long micros) {
        CollectionTable collections = index.collectionTable();
        Span rows = collections.span();
        long start = startEpochMillis();
        long nearby =
                startBy(new Span(rows.from(), rows.to() - 1).firstWhere(row -> collections.endMicros(row) >= micros));
        boolean moved = nearby != Readings.UNKNOWN && Math.abs(nearby - start) > ROUNDING_MILLIS;
        return (moved ? nearby : start) + micros / 1000.0;
    }

    private long startEpochMillis() {
        long stated = index.run().traits().startEpochMillis();
        return stated == Readings.UNKNOWN
                ? startBy(index.collectionTable().span().from())
                : stated;
    }

    private long startBy(int row) {
        CollectionTable collections = index.collectionTable();
        return collections.span().has(row) && collections.endEpochMillis(row) != Readings.UNKNOWN
                ? collections.endEpochMillis(row) - collections.endMicros(row) / 1000
                : Readings.UNKNOWN;
    }
}
