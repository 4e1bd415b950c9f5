package org.heapspy.analysis.findings;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.heapspy.analysis.findings.Finding.Severity;
import org.heapspy.model.Readings;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Stall;
import org.heapspy.model.Vm;

/** All threads have waited long for one to reach a safepoint. */
final class SlowSafepointRule {
    /** It usually takes well under a millisecond, and a busy machine adds a few time slices. */
    private static final long SLOW_MICROS = 100_000;

    /** From here health checks begin to fail. */
    private static final long VERY_SLOW_MICROS = 1_000_000;

    private SlowSafepointRule() {}

    static Optional<Finding> judge(Evidence run) {
        Tally waits = run.stalls(Stall.Kind.SAFEPOINT);
        if (waits.longestMicros() == Readings.UNKNOWN) {
            return run.traits.origin() == RunTraits.Origin.HOTSPOT
                    ? Finding.cannotTell(Rule.SLOW_SAFEPOINT, Finding.Lack.SAFEPOINTS, run)
                    : Optional.empty();
        }
        if (waits.longestMicros() < SLOW_MICROS) {
            return Optional.empty();
        }
        Finding.Place place = waits.atLongest();
        Vm vm = run.traits.vm();
        // Strip mining, which makes such polls cheap, came with JDK 10.
        List<String> flags = vm.isBeforeJdk9()
                ? List.of()
                : Flags.of(run, "-XX:+UseCountedLoopSafepoints", "-XX:LoopStripMiningIter=1000");
        return Finding.of(
                Rule.SLOW_SAFEPOINT,
                waits.longestMicros() >= VERY_SLOW_MICROS ? Severity.PROBLEM : Severity.WARNING,
                new Finding.Place(place.safepoint(), place.safepoint(), place.safepoint()),
                flags,
                waits,
                Map.of());
    }
}
