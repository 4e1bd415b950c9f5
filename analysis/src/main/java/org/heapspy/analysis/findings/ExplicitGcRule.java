package org.heapspy.analysis.findings;

import java.util.Map;
import java.util.Optional;
import org.heapspy.analysis.findings.Finding.Measure;
import org.heapspy.analysis.findings.Finding.Severity;
import org.heapspy.model.GcCollection;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Vm;

/** The program asks for collections. */
final class ExplicitGcRule {
    /** Many programs ask once or twice as they start. */
    private static final int LEAST_COUNT = 3;

    private ExplicitGcRule() {}

    static Optional<Finding> judge(Evidence run) {
        if (!run.knowsCauses()
                && run.count(GcCollection.Scope.FULL) > 0
                && run.traits.origin() == RunTraits.Origin.HOTSPOT) {
            return Finding.cannotTell(Rule.EXPLICIT_GC, Finding.Lack.CAUSES, run);
        }
        Tally full = run.caused(GcCollection.Cause.EXPLICIT, GcCollection.Scope.FULL);
        Tally caused = full.count() > 0 ? full : run.mostCaused(GcCollection.Cause.EXPLICIT);
        if (caused.count() == 0) {
            return Optional.empty();
        }
        boolean canBeConcurrent = run.traits.vm().collector() == Vm.Collector.G1
                || run.traits.vm().collector() == Vm.Collector.CMS;
        boolean harmless = caused.count() < LEAST_COUNT || (canBeConcurrent && full.count() == 0);
        return Finding.of(
                Rule.EXPLICIT_GC,
                harmless ? Severity.NOTE : Severity.WARNING,
                caused.fromFirst(),
                Flags.of(
                        run,
                        canBeConcurrent && full.count() > 0
                                ? "-XX:+ExplicitGCInvokesConcurrent"
                                : "-XX:+DisableExplicitGC"),
                caused,
                Map.of(Measure.FULL_COLLECTIONS, full.count()));
    }
}
