package org.heapspy.analysis.findings;

import java.util.stream.Stream;
import org.heapspy.model.GcCollection;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Vm;

/** Finds pauses of half a second or more. */
public final class LongPauseRule implements Rule {

    /** G1's goal is 200 ms, and it often misses that by a little. */
    static final long LONG_MICROS = 500_000;

    /** A pause this long makes timeouts and health checks fail. */
    private static final long VERY_LONG_MICROS = 2_000_000;

    public record LongPauses(Occurrences pauses, long allPauses) implements Result {}

    private final ProcessEvidence process;
    private final Tally longPauses = new Tally();

    LongPauseRule(ProcessEvidence process) {
        this.process = process;
    }

    @Override
    public void add(GcCollection collection) {
        for (GcCollection.Pause pause : collection.pauses()) {
            // Whoever takes a heap dump expects its pause.
            if (pause.micros() >= LONG_MICROS && collection.cause() != GcCollection.Cause.TOOL) {
                longPauses.add(
                        new Stretch(
                                collection.firstSafepoint(),
                                pause.safepoint(),
                                pause.startMicros(),
                                pause.startMicros() + pause.micros(),
                                pause.safepoint()),
                        pause.micros());
            }
        }
    }

    @Override
    public Stream<Finding> judge() {
        if (process.pauses.count() == 0 && process.collections() > 0) {
            return process.cannotTell(RuleName.LONG_PAUSE, CannotTell.Lack.PAUSES);
        }
        // Simulated time counts units of work, so it says nothing about how long a user would wait.
        if (longPauses.count() == 0 || process.origin == RunTraits.Origin.SIMULATOR) {
            return Stream.empty();
        }
        return process.found(
                RuleName.LONG_PAUSE,
                new LongPauses(longPauses.occurrences(), process.pauses.count()),
                longPauses.longestMicros() >= VERY_LONG_MICROS ? Finding.Severity.PROBLEM : Finding.Severity.WARNING,
                longPauses.atLongest(),
                process.vm().collector() == Vm.Collector.CMS ? Remedy.NONE : process.remedies.switchToG1());
    }
}
