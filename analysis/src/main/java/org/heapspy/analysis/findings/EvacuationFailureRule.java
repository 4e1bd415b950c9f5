package org.heapspy.analysis.findings;

import java.util.Map;
import java.util.Optional;
import org.heapspy.analysis.findings.Finding.Measure;
import org.heapspy.analysis.findings.Finding.Severity;

/** A collection found no room to copy live objects into. */
final class EvacuationFailureRule {
    /** One that is recovered from is a near miss. More are a pattern. */
    private static final int MANY = 3;

    private EvacuationFailureRule() {}

    static Optional<Finding> judge(Evidence run) {
        Tally failures = run.copyFailures;
        if (failures.count() == 0) {
            return Optional.empty();
        }
        return Finding.of(
                Rule.EVACUATION_FAILURE,
                failures.count() >= MANY ? Severity.PROBLEM : Severity.WARNING,
                failures.fromFirst(),
                Flags.largerHeap(run, 8),
                failures,
                Map.of(Measure.FULL_COLLECTIONS, run.forcedFullCollections()));
    }
}
