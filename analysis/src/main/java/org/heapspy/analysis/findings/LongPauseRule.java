package org.heapspy.analysis.findings;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.heapspy.analysis.findings.Finding.Measure;
import org.heapspy.analysis.findings.Finding.Severity;
import org.heapspy.model.GcCollection;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Vm;

/** The program has stood still for long. */
final class LongPauseRule {
    /** G1's goal is 200 ms, and it often misses that by a little. */
    private static final long LONG_MICROS = 500_000;

    /** From here timeouts and health checks begin to fail. */
    private static final long VERY_LONG_MICROS = 2_000_000;

    private LongPauseRule() {}

    static Optional<Finding> judge(Evidence run) {
        if (run.pauses.count() == 0 && run.collections.count() > 0) {
            return Finding.cannotTell(Rule.LONG_PAUSE, Finding.Lack.PAUSES, run);
        }
        // A simulation's time is a count of work, and says nothing of what a user would wait.
        if (run.longPauses.count() == 0 || run.traits.origin() == RunTraits.Origin.SIMULATOR) {
            return Optional.empty();
        }
        Vm vm = run.traits.vm();
        List<String> flags = switch (vm.collector()) {
            case SERIAL -> Flags.of(run, "-XX:-UseSerialGC", "-XX:+UseG1GC");
            case PARALLEL -> Flags.of(run, "-XX:-UseParallelGC", "-XX:+UseG1GC");
            default -> List.of();
        };
        return Finding.of(
                Rule.LONG_PAUSE,
                run.longPauses.longestMicros() >= VERY_LONG_MICROS ? Severity.PROBLEM : Severity.WARNING,
                run.longPauses.atLongest(),
                flags,
                run.longPauses,
                Map.of(Measure.OUT_OF, run.pauses.count()));
    }

    /** Whoever takes a heap dump expects its pause. */
    static boolean isLong(GcCollection collection, GcCollection.Pause pause) {
        return pause.micros() >= LONG_MICROS && collection.cause() != GcCollection.Cause.TOOL;
    }
}
