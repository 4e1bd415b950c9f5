package org.heapspy.analysis.findings;

import java.util.stream.Stream;
import org.heapspy.model.Stall;

/** Finds threads that waited for memory. These stalls do not appear as pauses. */
public final class AllocationStallRule implements Rule {

    /** ZGC promises pauses of under a millisecond, so its users notice a 10 ms stall. */
    private static final long LEAST_MICROS = 10_000;

    /** Shenandoah's pacing takes a little time by design. Waiting for this share of the time is a problem. */
    private static final double HARMFUL_SHARE = 0.05;

    /** {@code wallMicros} is the time during which at least one thread was waiting. */
    public record MemoryWaits(Occurrences waits, long wallMicros) implements Result {}

    private final ProcessEvidence process;
    private final Tally waits = new Tally();
    private final WallTime waiting = new WallTime();
    private final WorstStretch worst = new WorstStretch(HARMFUL_SHARE, 1);
    private boolean hasStalled;

    AllocationStallRule(ProcessEvidence process) {
        this.process = process;
    }

    @Override
    public void add(Stall stall, long safepoint) {
        if (stall.kind() != Stall.Kind.ALLOCATION && stall.kind() != Stall.Kind.PACING) {
            return;
        }
        Stretch wait = Stretch.of(stall, safepoint);
        long since = waits.count() == 0 ? stall.startMicros() : waits.stretch().toMicros();
        // Add the time since the last stall as a separate step, so that the worst stretch can start at this stall.
        worst.add(Stretch.at(safepoint, stall.startMicros()), 0, 0, Math.max(0, stall.startMicros() - since));
        worst.add(
                wait,
                1,
                waiting.add(stall.startMicros(), stall.endMicros()),
                Math.max(0, stall.endMicros() - Math.max(since, stall.startMicros())));
        waits.add(wait, stall.micros());
        hasStalled |= stall.kind() == Stall.Kind.ALLOCATION;
    }

    @Override
    public Stream<Finding> judge() {
        return waits.count() == 0
                ? Stream.empty()
                : process.found(
                        RuleName.ALLOCATION_STALL,
                        new MemoryWaits(waits.occurrences(), waiting.micros()),
                        severity(),
                        waits.atLongest(),
                        process.remedies.largerHeap(waits.stretch()));
    }

    private Finding.Severity severity() {
        if (waiting.micros() < LEAST_MICROS) {
            return Finding.Severity.NOTE;
        } else if (waiting.micros() >= HARMFUL_SHARE * process.micros()
                || worst.found()
                        .filter(found -> process.isLasting(found.stretch()))
                        .isPresent()) {
            return Finding.Severity.PROBLEM;
        }
        return hasStalled ? Finding.Severity.WARNING : Finding.Severity.NOTE;
    }
}
