package org.heapspy.analysis.findings;

import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.heapspy.analysis.suspects.Suspects;
import org.jspecify.annotations.Nullable;

/** Finds a live set that keeps growing until the source ends or the heap runs out. */
public final class LeakRule implements Rule {

    /** A live set that fills this share of the heap threatens the process, whether it is a leak or a cache. */
    private static final double DANGEROUS_SHARE = 0.4;

    /** Growth that lasts a day cannot be explained by daily load or by a cache that is filling. */
    private static final long DAY_MICROS = Duration.ofDays(1).toNanos() / 1000;

    /**
     * The growth of the live set.
     *
     * @param mayBeCache true unless the growth lasted a day or exhausted the heap
     * @param suspects null unless the source is a flight recording
     */
    public record GrowingLiveSet(
            long fromBytes,
            long toBytes,
            long heapBytes,
            boolean ranOut,
            boolean mayBeCache,
            @Nullable Suspects suspects)
            implements Result {}

    private final ProcessEvidence process;

    LeakRule(ProcessEvidence process) {
        this.process = process;
    }

    @Override
    public Stream<Finding> judge() {
        if (process.flow.afterCollections().points().isEmpty()) {
            return process.collections() == 0
                    ? Stream.empty()
                    : process.cannotTell(RuleName.LEAK, CannotTell.Lack.HEAP_SIZES);
        }
        Optional<Exhaustion.Found> exhausted = process.exhaustion.found();
        Optional<Growth> fatal = exhausted.flatMap(Exhaustion.Found::growth);
        if (fatal.isPresent()) {
            return found(fatal.get(), true);
        } else if (exhausted
                .filter(found -> found.course() == Exhaustion.Course.SUDDEN)
                .isPresent()) {
            return Stream.empty();
        }
        var liveSet = new LiveSetGrowth(process);
        return liveSet.until(Long.MAX_VALUE)
                .map(growth -> found(growth, false))
                .orElseGet(() -> liveSet.isUnconfirmed()
                        ? process.cannotTell(RuleName.LEAK, CannotTell.Lack.OLD_COLLECTIONS)
                        : Stream.empty());
    }

    private Stream<Finding> found(Growth growth, boolean ranOut) {
        Stretch stretch = growth.stretch();
        boolean isSure = ranOut || stretch.micros() >= DAY_MICROS;
        return process.found(
                RuleName.LEAK,
                new GrowingLiveSet(
                        growth.first().usedBytes(),
                        growth.last().usedBytes(),
                        process.heapBytes(),
                        ranOut,
                        !isSure,
                        process.oldObjects == null ? null : Suspects.of(process.oldObjects)),
                isSure ? Finding.Severity.PROBLEM : severityOf(growth),
                stretch,
                process.remedies.turnOn("HeapDumpOnOutOfMemoryError"));
    }

    private Finding.Severity severityOf(Growth growth) {
        Stretch stretch = growth.stretch();
        if (growth.last().usedBytes() >= DANGEROUS_SHARE * process.heapBytes()) {
            return process.mayStillGrowAt(stretch.toMicros() - stretch.micros() / 3)
                    ? Finding.Severity.WARNING
                    : Finding.Severity.PROBLEM;
        }
        return stretch.micros() >= LiveSetGrowth.BRIEF_MICROS ? Finding.Severity.WARNING : Finding.Severity.NOTE;
    }
}
