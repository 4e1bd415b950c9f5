package org.heapspy.analysis.findings;

import java.util.stream.Stream;
import org.heapspy.model.Readings;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Stall;
import org.heapspy.model.Vm;

/** All threads have waited long for one to reach a VM safepoint. */
public final class SlowSafepointRule implements Rule {

    /** It usually takes well under a millisecond, and a busy machine adds a few time slices. */
    private static final long SLOW_MICROS = 100_000;

    /** From here health checks begin to fail. */
    private static final long VERY_SLOW_MICROS = 1_000_000;

    public record SlowStops(Occurrences waits) implements Result {
        @Override
        public RuleName rule() {
            return RuleName.SLOW_SAFEPOINT;
        }
    }

    private final ProcessEvidence process;
    private final Tally slow = new Tally();
    private boolean hasTimes;

    SlowSafepointRule(ProcessEvidence process) {
        this.process = process;
    }

    @Override
    public void add(Stall stall, long safepoint) {
        if (stall.kind() == Stall.Kind.SAFEPOINT) {
            hasTimes |= stall.micros() != Readings.UNKNOWN;
            if (stall.micros() >= SLOW_MICROS) {
                slow.add(Stretch.of(stall, safepoint), stall.micros());
            }
        }
    }

    @Override
    public Stream<Finding> judge() {
        if (!hasTimes) {
            // JDK 7 logs the stops without these times, and no flag adds them.
            return process.origin == RunTraits.Origin.HOTSPOT
                            && process.stopped.micros().isEmpty()
                    ? process.cannotTell(RuleName.SLOW_SAFEPOINT, CannotTell.Lack.VM_SAFEPOINTS)
                    : Stream.empty();
        }
        return slow.count() == 0
                ? Stream.empty()
                : process.found(
                        new SlowStops(slow.occurrences()),
                        slow.longestMicros() >= VERY_SLOW_MICROS ? Finding.Severity.PROBLEM : Finding.Severity.WARNING,
                        slow.atLongest(),
                        remedy());
    }

    /** Strip mining, which makes such polls cheap, came with JDK 10. The other collectors have them by default. */
    private Remedy remedy() {
        Vm vm = process.vm();
        boolean lacksPolls = switch (vm.collector()) {
            case SERIAL, PARALLEL, CMS ->
                !vm.isBeforeJdk9() && vm.options().getOrDefault("UseCountedLoopSafepoints", 0L) == 0;
            default -> false;
        };
        return lacksPolls
                ? process.remedies.flags("-XX:+UseCountedLoopSafepoints", "-XX:LoopStripMiningIter=1000")
                : Remedy.NONE;
    }
}
