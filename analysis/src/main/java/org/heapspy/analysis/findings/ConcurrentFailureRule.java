package org.heapspy.analysis.findings;

import java.util.Map;
import java.util.Optional;
import org.heapspy.analysis.findings.Finding.Severity;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Vm;

/** The heap filled before a concurrent collection had finished, so the program had to wait for one. */
final class ConcurrentFailureRule {
    /** The first may come while the collector is still learning when to start. */
    private static final int MANY = 2;

    private ConcurrentFailureRule() {}

    static Optional<Finding> judge(Evidence run) {
        Tally failures = run.concurrentFailures;
        if (failures.count() == 0) {
            return Optional.empty();
        }
        return Finding.of(
                Rule.CONCURRENT_FAILURE,
                failures.count() >= MANY ? Severity.PROBLEM : Severity.WARNING,
                failures.fromFirst(),
                Flags.largerHeap(run, 8),
                failures,
                Map.of());
    }

    static boolean failed(GcCollection collection, Vm vm) {
        return collection.failures().contains(GcCollection.Failure.CONCURRENT)
                || (vm.collector() == Vm.Collector.SHENANDOAH
                        && collection.scope() == GcCollection.Scope.FULL
                        && collection.cause() == GcCollection.Cause.ALLOCATION);
    }
}
