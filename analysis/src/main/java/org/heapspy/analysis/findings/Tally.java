package org.heapspy.analysis.findings;

import static java.util.Objects.requireNonNull;

import java.util.PriorityQueue;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/** Counts some of a process's collections, stalls or failures, and records their durations and times. */
final class Tally {
    /** A gap separates two bursts if it exceeds the stretch divided by this, and {@link #USUAL_GAPS} average gaps. */
    private static final int MOST_GAPS = 8;

    private static final int USUAL_GAPS = 4;
    private final PriorityQueue<Long> longestGaps = new PriorityQueue<>();
    private long count;
    private long totalMicros;
    private long longestMicros = Readings.UNKNOWN;
    private @Nullable Stretch all;
    private @Nullable Stretch longest;

    void add(GcCollection collection) {
        add(Stretch.of(collection), collection.pauseMicros());
    }

    void add(AllocationFailure failure) {
        add(Stretch.at(failure.safepoint(), failure.micros()), Readings.UNKNOWN);
    }

    void add(Stretch one, long micros) {
        if (all != null
                && (longestGaps.size() < MOST_GAPS || one.fromMicros() - all.toMicros() > longestGaps.element())) {
            longestGaps.add(one.fromMicros() - all.toMicros());
            if (longestGaps.size() > MOST_GAPS) {
                longestGaps.remove();
            }
        }
        all = all == null ? one : all.including(one);
        count++;
        totalMicros += Math.max(0, micros);
        if (micros > longestMicros || longest == null) {
            longestMicros = micros;
            longest = one;
        }
    }

    long count() {
        return count;
    }

    long totalMicros() {
        return totalMicros;
    }

    long longestMicros() {
        return longestMicros;
    }

    /** The stretch from the first event to the last, shown at the first event. The tally must not be empty. */
    Stretch stretch() {
        return requireNonNull(all);
    }

    /** The same stretch, shown at the end of the longest event. */
    Stretch atLongest() {
        return stretch().shownAt(requireNonNull(longest).toSafepoint());
    }

    Occurrences occurrences() {
        long span = all == null ? 0 : all.micros();
        long gaps = longestGaps.stream()
                .filter(gap -> gap > span / MOST_GAPS && gap > USUAL_GAPS * span / count)
                .count();
        return new Occurrences(
                count, longestMicros == Readings.UNKNOWN ? Readings.UNKNOWN : totalMicros, longestMicros, gaps + 1);
    }
}
