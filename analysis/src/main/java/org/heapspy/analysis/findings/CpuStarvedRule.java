package org.heapspy.analysis.findings;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.heapspy.analysis.findings.Finding.Measure;
import org.heapspy.analysis.findings.Finding.Severity;
import org.heapspy.model.GcCollection;
import org.heapspy.model.RunTraits;

/** Pauses last much longer than the collector's threads have run. */
final class CpuStarvedRule {
    /** CPU times are logged in hundredths of a second. */
    private static final long TICK_MICROS = 10_000;

    /** A shorter pause is a few ticks, and one unlucky time slice explains it. */
    private static final long LEAST_PAUSE_MICROS = 50_000;

    /** Once or twice is another process passing by. */
    private static final int LEAST_COUNT = 3;

    /** Below this share of all pause time, more CPU would gain little. */
    private static final double LEAST_SHARE = 0.2;

    /** Any shared machine loses less than this now and then. */
    private static final long NOTICEABLE_MICROS = 500_000;

    private CpuStarvedRule() {}

    static Optional<Finding> judge(Evidence run) {
        if (run.withCpuTimes.count() == 0) {
            return run.longPauses.count() > 0 && run.traits.origin() == RunTraits.Origin.HOTSPOT
                    ? Finding.cannotTell(Rule.CPU_STARVED, Finding.Lack.CPU_TIMES, run)
                    : Optional.empty();
        }
        if (run.starved.count() < LEAST_COUNT || run.starved.totalMicros() < LEAST_SHARE * run.pauses.totalMicros()) {
            return Optional.empty();
        }
        return Finding.of(
                Rule.CPU_STARVED,
                run.starved.totalMicros() < NOTICEABLE_MICROS ? Severity.NOTE : Severity.WARNING,
                run.starved.atLongest(),
                List.of(),
                run.starved,
                Map.of(Measure.OUT_OF, run.withCpuTimes.count()));
    }

    /** Even one thread that ran throughout would have used as much CPU as the pause is long. */
    static boolean isStarved(GcCollection collection) {
        GcCollection.CpuTimes cpu = collection.cpu();
        return collection.scope() != GcCollection.Scope.MAJOR
                && cpu.realMicros() >= LEAST_PAUSE_MICROS
                && cpu.realMicros() > 2 * (cpu.userMicros() + cpu.systemMicros() + TICK_MICROS);
    }
}
