package org.heapspy.analysis.findings;

import java.util.stream.Stream;
import org.heapspy.model.Readings;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Stall;
import org.heapspy.model.Vm;

/** Finds VM safepoints that threads took a long time to reach. */
public final class SlowSafepointRule implements Rule {

    /** Reaching a safepoint usually takes well under a millisecond. A busy machine adds a few time slices. */
    private static final long SLOW_MICROS = 100_000;

    /** A wait this long makes health checks fail. */
    private static final long VERY_SLOW_MICROS = 1_000_000;

    public record SlowStops(Occurrences waits) implements Result {}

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
            // JDK 7 logs stopped times but not the time to reach the safepoint, and no flag adds that.
            return process.origin == RunTraits.Origin.HOTSPOT
                            && process.stopped.micros().isEmpty()
                    ? process.cannotTell(RuleName.SLOW_SAFEPOINT, CannotTell.Lack.VM_SAFEPOINTS)
                    : Stream.empty();
        }
        return slow.count() == 0
                ? Stream.empty()
                : process.found(
                        RuleName.SLOW_SAFEPOINT,
                        new SlowStops(slow.occurrences()),
                        slow.longestMicros() >= VERY_SLOW_MICROS ? Finding.Severity.PROBLEM : Finding.Severity.WARNING,
                        slow.atLongest(),
                        remedy());
    }

    /**
     * Polls in counted loops are cheap only with the strip mining of JDK 10 and later. G1, ZGC and Shenandoah enable
     * them by default.
     */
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
