package org.heapspy.timeline;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.heapspy.model.Counts;
import org.heapspy.text.NumberText;

/**
 * The lengths of some pauses, in microseconds. Percentiles are by nearest rank, so each is a pause that happened.
 *
 * @param known false if the source does not give its pauses, which is not the same as having none
 */
public record PauseStatistics(int count, long total, long median, long p95, long p99, long longest, boolean known) {
    public static PauseStatistics of(LongStream pauses, boolean known) {
        long[] sorted =
                pauses.filter(pause -> pause != PauseFinder.NONE).sorted().toArray();
        return new PauseStatistics(
                sorted.length,
                Arrays.stream(sorted).sum(),
                rank(sorted, 50),
                rank(sorted, 95),
                rank(sorted, 99),
                rank(sorted, 100),
                known);
    }

    public String text() {
        if (count == 0) {
            return known ? "no pauses" : "pauses unknown: the source does not give them";
        }
        return String.join(
                " · ",
                Counts.text(count, "pause"),
                "median " + NumberText.duration(median),
                "95% " + NumberText.duration(p95),
                "99% " + NumberText.duration(p99),
                "longest " + NumberText.duration(longest),
                "total " + NumberText.duration(total));
    }

    private static long rank(long[] sorted, long percent) {
        return sorted.length == 0 ? 0 : sorted[(int) ((sorted.length * percent + 99) / 100) - 1];
    }
}
