package org.heapspy.analysis.findings;

import java.util.stream.Stream;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Vm;

/** Finds a heap that filled before a concurrent cycle finished, so that the program had to wait. */
public final class ConcurrentFailureRule implements Rule {

    /** The first failure may happen while the collector is still learning when to start a cycle. */
    private static final int PROBLEM_COUNT = 2;

    public record LateCycles(Occurrences failures) implements Result {}

    private final ProcessEvidence process;
    private final Tally failures = new Tally();

    ConcurrentFailureRule(ProcessEvidence process) {
        this.process = process;
    }

    @Override
    public void add(GcCollection collection) {
        if (collection.failures().contains(GcCollection.Failure.CONCURRENT)
                || (process.vm().collector() == Vm.Collector.SHENANDOAH
                        && collection.scope() == GcCollection.Scope.FULL
                        && collection.cause() == GcCollection.Cause.ALLOCATION)) {
            failures.add(collection);
        }
    }

    @Override
    public Stream<Finding> judge() {
        return failures.count() == 0
                ? Stream.empty()
                : process.found(
                        RuleName.CONCURRENT_FAILURE,
                        new LateCycles(failures.occurrences()),
                        failures.count() >= PROBLEM_COUNT ? Finding.Severity.PROBLEM : Finding.Severity.WARNING,
                        failures.stretch(),
                        process.remedies.largerHeap(failures.stretch()));
    }
}
