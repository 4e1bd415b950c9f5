package org.heapspy.analysis.findings;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the stretch over which a part exceeds some share of a whole by the most, so that hours of calm on either side do
 * not hide it. This is Kadane's algorithm for the largest sum.
 */
final class WorstStretch {
    private final double share;
    private final long leastCount;
    private @Nullable Found current;
    private @Nullable Found worst;

    record Found(Stretch stretch, long count, long part, long whole) {
        double share() {
            return Math.min(1, (double) part / Math.max(1, whole));
        }
    }

    /** Only a stretch in which the counts add up to {@code leastCount} is found. */
    WorstStretch(double share, long leastCount) {
        this.share = share;
        this.leastCount = leastCount;
    }

    void add(Stretch step, long count, long part, long whole) {
        Found longer = current == null
                ? new Found(step, count, part, whole)
                : new Found(
                        current.stretch.including(step),
                        current.count + count,
                        current.part + part,
                        current.whole + whole);
        current = excessOf(longer) > 0 ? longer : null;
        if (current != null
                && part > 0
                && longer.count >= leastCount
                && (worst == null || excessOf(longer) > excessOf(worst))) {
            worst = longer;
        }
    }

    Optional<Found> found() {
        return Optional.ofNullable(worst);
    }

    private double excessOf(Found found) {
        return found.part - share * found.whole;
    }
}
