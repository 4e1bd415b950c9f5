package org.heapspy.analysis.findings;

import java.util.stream.Stream;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.RunTraits;

/** Finds a stretch in which pauses last much longer than the CPU time that the collector's threads used. */
public final class CpuStarvedRule implements Rule {

    /** CPU times are logged in hundredths of a second. */
    private static final long TICK_MICROS = 10_000;

    /** A shorter pause is only a few ticks long, so one unlucky time slice could explain it. */
    private static final long LEAST_PAUSE_MICROS = 50_000;

    /** One or two starved pauses may be caused by a short-lived process on the same machine. */
    private static final int LEAST_COUNT = 3;

    /** Below this share of the pause time, more CPU would gain little. */
    private static final double LEAST_SHARE = 0.2;

    /** Any shared machine occasionally loses this much time, so less is only a note. */
    private static final long NOTICEABLE_MICROS = 500_000;

    public record StarvedPauses(long count, long totalMicros) implements Result {}

    private final ProcessEvidence process;
    private final WorstStretch worst = new WorstStretch(LEAST_SHARE, LEAST_COUNT);
    private boolean hasCpuTimes;

    CpuStarvedRule(ProcessEvidence process) {
        this.process = process;
    }

    @Override
    public void add(GcCollection collection) {
        GcCollection.CpuTimes cpu = collection.cpu();
        if (cpu.realMicros() == Readings.UNKNOWN || collection.scope() == GcCollection.Scope.MAJOR) {
            return;
        }
        hasCpuTimes = true;
        // Even a single GC thread that ran throughout the pause would have used CPU time equal to the pause.
        boolean starved = cpu.realMicros() >= LEAST_PAUSE_MICROS
                && cpu.realMicros() > 2 * (cpu.userMicros() + cpu.systemMicros() + TICK_MICROS);
        long paused = Math.max(0, collection.pauseMicros());
        worst.add(Stretch.of(collection), starved ? 1 : 0, starved ? paused : 0, paused);
    }

    @Override
    public Stream<Finding> judge() {
        if (!hasCpuTimes) {
            // ZGC and Shenandoah never log CPU times, so there is no flag to suggest.
            return process.pauses.longestMicros() >= LongPauseRule.LONG_MICROS
                            && process.origin == RunTraits.Origin.HOTSPOT
                            && !process.vm().collectsConcurrently()
                    ? process.cannotTell(RuleName.CPU_STARVED, CannotTell.Lack.CPU_TIMES)
                    : Stream.empty();
        }
        return worst.found().stream()
                .flatMap(found -> process.found(
                        RuleName.CPU_STARVED,
                        new StarvedPauses(found.count(), found.part()),
                        found.part() < NOTICEABLE_MICROS ? Finding.Severity.NOTE : Finding.Severity.WARNING,
                        found.stretch(),
                        Remedy.NONE));
    }
}
