package org.heapspy.analysis.findings;

import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;

/** Some of a run's collections or stalls: how many, how long, and where. */
public final class Tally {
    private long count;
    private long totalMicros;
    private long longestMicros = Readings.UNKNOWN;
    private long longestSafepoint = Readings.UNKNOWN;
    private long firstSafepoint = Readings.UNKNOWN;
    private long firstStart = Readings.UNKNOWN;
    private long lastSafepoint = Readings.UNKNOWN;
    private long lastStart = Readings.UNKNOWN;
    private long lastMicros;

    void add(GcCollection collection, long micros) {
        add(collection.firstSafepoint(), collection.lastSafepoint(), collection.endMicros(), micros);
    }

    void add(long from, long to, long timeMicros, long micros) {
        if (count++ == 0) {
            firstStart = from;
            firstSafepoint = to;
        }
        lastSafepoint = Math.max(lastSafepoint, to);
        lastStart = from;
        lastMicros = timeMicros;
        totalMicros += Math.max(0, micros);
        if (micros > longestMicros || count == 1) {
            longestMicros = micros;
            longestSafepoint = to;
        }
    }

    public long count() {
        return count;
    }

    long totalMicros() {
        return totalMicros;
    }

    long longestMicros() {
        return longestMicros;
    }

    long lastMicros() {
        return lastMicros;
    }

    /** From the first to the last, and leading to the heap before the first. */
    Finding.Place fromFirst() {
        return new Finding.Place(firstStart, firstStart, lastSafepoint);
    }

    /** Leading to the heap before the last, which has what the earlier ones left. */
    Finding.Place beforeLast() {
        return new Finding.Place(lastStart, firstStart, lastSafepoint);
    }

    Finding.Place atLongest() {
        return new Finding.Place(longestSafepoint, count == 1 ? firstStart : firstSafepoint, lastSafepoint);
    }
}
