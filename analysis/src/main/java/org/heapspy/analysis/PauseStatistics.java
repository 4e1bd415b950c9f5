package org.heapspy.analysis;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.heapspy.model.GcCollection;

/** The lengths of some pauses, in microseconds. Percentiles are by nearest rank, so each is a pause that happened. */
public record PauseStatistics(int count, long total, long median, long p95, long p99, long longest, boolean known) {
    /** {@code known} is false if the source does not give its pauses, which is not the same as having none. */
    public static PauseStatistics of(LongStream pauses, boolean known) {
        long[] sorted = pauses.toArray();
        Arrays.sort(sorted);
        return new PauseStatistics(
                sorted.length,
                Arrays.stream(sorted).sum(),
                rank(sorted, 50),
                rank(sorted, 95),
                rank(sorted, 99),
                rank(sorted, 100),
                known || sorted.length > 0);
    }

    /** Pauses are unknown if there were collections and none came with any. */
    public static PauseStatistics of(Iterable<GcCollection> collections) {
        LongStream.Builder pauses = LongStream.builder();
        boolean none = true;
        for (GcCollection collection : collections) {
            none = false;
            collection.pauses().forEach(pause -> pauses.add(pause.micros()));
        }
        return of(pauses.build(), none);
    }

    private static long rank(long[] sorted, long percent) {
        return sorted.length == 0 ? 0 : sorted[(int) ((sorted.length * percent + 99) / 100) - 1];
    }
}
