package org.heapspy.analysis.findings;

import java.util.stream.Stream;
import org.heapspy.model.GcCollection;

/** Finds collections that had no room to copy live objects into. */
public final class EvacuationFailureRule implements Rule {

    /** Fewer failures are only a warning, and so is one brief episode that the heap recovers from. */
    private static final int PROBLEM_COUNT = 3;

    /** {@code fullCollections} counts the forced full collections of the whole process. */
    public record CopyFailures(Occurrences failures, long fullCollections) implements Result {}

    private final ProcessEvidence process;
    private final Tally failures = new Tally();
    private long fullCollections;

    EvacuationFailureRule(ProcessEvidence process) {
        this.process = process;
    }

    @Override
    public void add(GcCollection collection) {
        if (collection.failures().contains(GcCollection.Failure.EVACUATION)
                || collection.failures().contains(GcCollection.Failure.PROMOTION)) {
            failures.add(collection);
        }
        fullCollections += Exhaustion.isForced(collection) ? 1 : 0;
    }

    @Override
    public Stream<Finding> judge() {
        return failures.count() == 0
                ? Stream.empty()
                : process.found(
                        RuleName.EVACUATION_FAILURE,
                        new CopyFailures(failures.occurrences(), fullCollections),
                        isPattern() ? Finding.Severity.PROBLEM : Finding.Severity.WARNING,
                        failures.stretch(),
                        process.remedies.largerHeap(failures.stretch()));
    }

    private boolean isPattern() {
        return failures.count() >= PROBLEM_COUNT
                && (fullCollections >= PROBLEM_COUNT || process.isLasting(failures.stretch()));
    }
}
