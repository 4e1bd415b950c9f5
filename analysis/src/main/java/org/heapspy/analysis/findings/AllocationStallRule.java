package org.heapspy.analysis.findings;

import java.util.Map;
import java.util.Optional;
import org.heapspy.analysis.findings.Finding.Severity;
import org.heapspy.model.Stall;
import org.heapspy.model.Vm;

/** Threads have waited for memory, which no pause shows. */
final class AllocationStallRule {
    /** ZGC promises pauses of under a millisecond, so its users notice ten. */
    private static final long LEAST_MICROS = 10_000;

    /** Shenandoah's pacing is meant to take a little. From this share of the run, either kind is a brake. */
    private static final double MUCH = 0.05;

    private AllocationStallRule() {}

    static Optional<Finding> judge(Evidence run) {
        Tally stalls = run.stalls(Stall.Kind.ALLOCATION).count() > 0
                ? run.stalls(Stall.Kind.ALLOCATION)
                : run.stalls(Stall.Kind.PACING);
        if (stalls.count() == 0) {
            return run.traits.vm().collector() == Vm.Collector.SHENANDOAH && run.concurrentFailures.count() > 0
                    ? Finding.cannotTell(Rule.ALLOCATION_STALL, Finding.Lack.PACING, run)
                    : Optional.empty();
        }
        boolean much = stalls.totalMicros() >= MUCH * run.micros();
        Severity little =
                run.stalls(Stall.Kind.ALLOCATION).totalMicros() >= LEAST_MICROS ? Severity.WARNING : Severity.NOTE;
        return Finding.of(
                Rule.ALLOCATION_STALL,
                much && stalls.totalMicros() >= LEAST_MICROS ? Severity.PROBLEM : little,
                stalls.atLongest(),
                Flags.largerHeap(run, 8),
                stalls,
                Map.of());
    }
}
