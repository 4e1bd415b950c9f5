package org.heapspy.analysis.findings;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.heapspy.analysis.findings.Finding.Measure;
import org.heapspy.analysis.findings.Finding.Severity;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Vm;

/** Much is promoted, only to die in the old space. */
final class PrematurePromotionRule {
    /** A healthy program promotes a few percent of what it allocates. */
    private static final double LEAST_PROMOTED = 0.25;

    /** The old space has then been filled and emptied, so what was promoted did die. */
    private static final int LEAST_HEAPS_PROMOTED = 2;

    /** With more of the heap live, the cure is a larger heap. */
    private static final double MOST_LIVE = 0.5;

    private PrematurePromotionRule() {}

    static Optional<Finding> judge(Evidence run) {
        Flow flow = run.flow;
        List<Trend.Point> live = flow.liveSet().points();
        if (live.size() < 2
                || flow.promotedBytes() < LEAST_HEAPS_PROMOTED * run.largestCapacity()
                || flow.promotedBytes() < LEAST_PROMOTED * flow.allocatedBytes()
                || run.heapBytes() <= 0) {
            return Optional.empty();
        }
        long kept = live.stream()
                .skip(live.size() / 2)
                .mapToLong(Trend.Point::usedBytes)
                .min()
                .orElseThrow();
        if (kept > MOST_LIVE * run.heapBytes()) {
            return Optional.empty();
        }
        // What dies in the old space was live at some full collection, so survivor spaces of twice that would have held
        // it.
        long young = 8 * kept;
        List<String> flags =
                run.traits.vm().collector() == Vm.Collector.Z || run.traits.vm().collector() == Vm.Collector.SHENANDOAH
                        ? Flags.largerHeap(run, 4)
                        : Flags.of(
                                run,
                                "-Xmn" + Flags.size(young),
                                "-XX:SurvivorRatio=2",
                                "-Xmx" + Flags.size(young + run.heapBytes()));
        return Finding.of(
                Rule.PREMATURE_PROMOTION,
                Severity.WARNING,
                new Finding.Place(
                        live.get(1).safepoint(),
                        live.get(0).safepoint(),
                        live.get(live.size() - 1).safepoint()),
                flags,
                Map.of(
                        Measure.BYTES,
                        flow.promotedBytes(),
                        Measure.SHARE,
                        Math.min(100, 100 * flow.promotedBytes() / Math.max(1, flow.allocatedBytes())),
                        Measure.BYTES_AT_FIRST,
                        kept,
                        Measure.COUNT,
                        run.count(GcCollection.Scope.FULL) + run.count(GcCollection.Scope.MAJOR)));
    }
}
