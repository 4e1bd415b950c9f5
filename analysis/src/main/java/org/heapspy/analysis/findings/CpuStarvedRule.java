package org.heapspy.analysis.findings;

import java.util.stream.Stream;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.RunTraits;

/** For a stretch, pauses last much longer than the collector's threads have run. */
public final class CpuStarvedRule implements Rule {

    /** CPU times are logged in hundredths of a second. */
    private static final long TICK_MICROS = 10_000;

    /** A shorter pause is a few ticks, and one unlucky time slice explains it. */
    private static final long LEAST_PAUSE_MICROS = 50_000;

    /** Once or twice is another process passing by. */
    private static final int LEAST_COUNT = 3;

    /** Below this share of the pause time, more CPU would gain little. */
    private static final double LEAST_SHARE = 0.2;

    /** Any shared machine loses less than this now and then. */
    private static final long NOTICEABLE_MICROS = 500_000;

    public record StarvedPauses(long count, long totalMicros) implements Result {
        @Override
        public RuleName rule() {
            return RuleName.CPU_STARVED;
        }
    }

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
        // Even one thread that ran throughout would have used as much CPU as the pause is long.
        boolean starved = cpu.realMicros() >= LEAST_PAUSE_MICROS
                && cpu.realMicros() > 2 * (cpu.userMicros() + cpu.systemMicros() + TICK_MICROS);
        long paused = Math.max(0, collection.pauseMicros());
        worst.add(Stretch.of(collection), starved ? 1 : 0, starved ? paused : 0, paused);
    }

    @Override
    public Stream<Finding> judge() {
        if (!hasCpuTimes) {
            // ZGC and Shenandoah log none, whatever the flags.
            return process.pauses.longestMicros() >= LongPauseRule.LONG_MICROS
                            && process.origin == RunTraits.Origin.HOTSPOT
                            && !process.vm().collectsConcurrently()
                    ? process.cannotTell(RuleName.CPU_STARVED, CannotTell.Lack.CPU_TIMES)
                    : Stream.empty();
        }
        return worst.found().stream()
                .flatMap(found -> process.found(
                        new StarvedPauses(found.count(), found.part()),
                        found.part() < NOTICEABLE_MICROS ? Finding.Severity.NOTE : Finding.Severity.WARNING,
                        found.stretch(),
                        Remedy.NONE));
    }
}
