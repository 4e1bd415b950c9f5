package org.heapspy.analysis.findings;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.heapspy.analysis.findings.Finding.Measure;
import org.heapspy.analysis.findings.Finding.Severity;
import org.heapspy.model.Stall;

/** Most of the heap is live, and the program pays for that. */
final class HeapTooSmallRule {
    /** One full heap may be a passing peak. */
    private static final int LEAST_SAMPLES = 3;

    /** Serial's and Parallel's old space is two thirds of the heap, so from here it is all but full. */
    private static final double CROWDED = 0.6;

    /** A heap that may still grow is kept about 60% full on purpose. */
    private static final double CROWDED_WITHOUT_LIMIT = 0.75;

    /** G1 aims at under 8%, so this is more than any collector's usual cost. */
    private static final double COSTLY = 0.1;

    private HeapTooSmallRule() {}

    static Optional<Finding> judge(Evidence run) {
        List<Trend.Point> live = run.flow.liveSet().points();
        if (live.size() < LEAST_SAMPLES || run.heapBytes() <= 0) {
            return Optional.empty();
        }
        Trend.Point least = Collections.min(
                live.subList(live.size() - LEAST_SAMPLES, live.size()),
                Comparator.comparingLong(Trend.Point::usedBytes));
        long lost = run.pauses.totalMicros() + run.stalls(Stall.Kind.ALLOCATION).totalMicros();
        if (least.usedBytes() < (run.knowsLimit() ? CROWDED : CROWDED_WITHOUT_LIMIT) * run.heapBytes()
                || lost < COSTLY * run.micros()) {
            return Optional.empty();
        }
        return Finding.of(
                Rule.HEAP_TOO_SMALL,
                Severity.PROBLEM,
                new Finding.Place(
                        least.safepoint(),
                        live.get(0).safepoint(),
                        live.get(live.size() - 1).safepoint()),
                Flags.largerHeap(run, 4),
                Map.of(
                        Measure.BYTES,
                        least.usedBytes(),
                        Measure.HEAP_BYTES,
                        run.heapBytes(),
                        Measure.SHARE,
                        Math.min(100, 100 * lost / Math.max(1, run.micros())),
                        Measure.FULL_COLLECTIONS,
                        run.forcedFullCollections()));
    }
}
