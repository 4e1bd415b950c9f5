package org.heapspy.analysis.findings;

import java.util.stream.Stream;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.Stall;

/** Finds JNI critical sections that block collections, so that allocations wait or fail. */
public final class GcLockerRule implements Rule {

    /** A critical section usually ends within a millisecond. */
    private static final long LONG_MICROS = 100_000;

    private static final double HARMFUL_SHARE = 0.05;

    /** Later releases pin regions or let threads wait, and have dropped the option. */
    private static final int LAST_JDK_WITH_RETRY_COUNT = 21;

    private static final int RETRIES = 100;

    /** {@code wallMicros} is the time during which at least one thread was waiting. */
    public record LockedOut(long failedAllocations, Occurrences waits, long wallMicros) implements Result {}

    private final ProcessEvidence process;
    private final Tally failures = new Tally();
    private final Tally waits = new Tally();
    private final WallTime waiting = new WallTime();

    GcLockerRule(ProcessEvidence process) {
        this.process = process;
    }

    @Override
    public void add(Stall stall, long safepoint) {
        if (stall.kind() == Stall.Kind.GC_LOCKER) {
            waits.add(Stretch.of(stall, safepoint), stall.micros());
            waiting.add(stall.startMicros(), stall.endMicros());
        }
    }

    @Override
    public void add(AllocationFailure failure) {
        if (failure.kind() == AllocationFailure.Kind.GC_LOCKER) {
            failures.add(failure);
        }
    }

    @Override
    public Stream<Finding> judge() {
        var result = new LockedOut(failures.count(), waits.occurrences(), waiting.micros());
        int jdk = process.vm().jdk();
        if (failures.count() > 0) {
            return process.found(
                    RuleName.GC_LOCKER,
                    result,
                    Finding.Severity.PROBLEM,
                    failures.stretch(),
                    jdk > 0 && jdk <= LAST_JDK_WITH_RETRY_COUNT
                            ? process.remedies.raise(
                                    "GCLockerRetryAllocationCount",
                                    RETRIES,
                                    Integer.toString(RETRIES),
                                    "-XX:+UnlockDiagnosticVMOptions")
                            : Remedy.NONE);
        }
        return waits.longestMicros() >= LONG_MICROS
                        || waiting.micros() >= Math.max(LONG_MICROS, HARMFUL_SHARE * process.micros())
                ? process.found(RuleName.GC_LOCKER, result, Finding.Severity.WARNING, waits.atLongest(), Remedy.NONE)
                : Stream.empty();
    }
}
