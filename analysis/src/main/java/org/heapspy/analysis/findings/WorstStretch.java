package org.heapspy.analysis.findings;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the stretch in which a part, such as pause time, most exceeds a given share of a whole, such as elapsed time.
 * Quiet hours on either side therefore cannot hide a bad hour. This is Kadane's maximum subarray algorithm.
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

    /** A stretch qualifies only if its counts add up to at least {@code leastCount}. */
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
