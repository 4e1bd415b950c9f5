package org.heapspy.analysis.findings;

import java.util.Map;
import java.util.Optional;
import org.heapspy.analysis.findings.Finding.Measure;
import org.heapspy.analysis.findings.Finding.Severity;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Vm;

/** Objects of half a region or more start many of G1's collections. */
final class HumongousRule {
    /** A few large buffers are usual, above all at start-up. */
    private static final int LEAST_COUNT = 5;

    /** Below this, curing it would save little. */
    private static final double LEAST_SHARE = 0.2;

    /** The largest that every JDK accepts. */
    private static final long LARGEST_REGION = 32 << 20;

    /** With fewer, G1 has no room to work in. */
    private static final int LEAST_REGIONS = 32;

    private HumongousRule() {}

    static Optional<Finding> judge(Evidence run) {
        if (run.traits.vm().collector() == Vm.Collector.G1 && !run.knowsCauses()) {
            return Finding.cannotTell(Rule.HUMONGOUS, Finding.Lack.CAUSES, run);
        }
        Tally caused = run.mostCaused(GcCollection.Cause.HUMONGOUS_ALLOCATION);
        long all = run.collections.count() - run.count(GcCollection.Scope.MAJOR);
        if (caused.count() < LEAST_COUNT || caused.count() < LEAST_SHARE * all) {
            return Optional.empty();
        }
        long region =
                Math.min(LARGEST_REGION, 16 * Math.max(1 << 20, run.traits.vm().regionBytes()));
        String size = "-XX:G1HeapRegionSize=" + Flags.size(region);
        return Finding.of(
                Rule.HUMONGOUS,
                Severity.WARNING,
                caused.beforeLast(),
                run.heapBytes() >= LEAST_REGIONS * region
                        ? Flags.of(run, size)
                        : Flags.of(run, size, "-Xmx" + Flags.size(LEAST_REGIONS * region)),
                caused,
                Map.of(
                        Measure.OUT_OF,
                        all,
                        Measure.BYTES,
                        run.traits.vm().regionBytes() > 0 ? run.traits.vm().regionBytes() / 2 : Readings.UNKNOWN));
    }
}
