package org.heapspy.analysis.findings;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.heapspy.analysis.objects.Holder;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/**
 * What a rule has found, or that it cannot tell.
 *
 * @param lacking what it would need, if it cannot tell
 * @param flags of the JVM: those that should cure it, or that would give what is lacking
 * @param holders where the memory piles up, if the source has objects
 */
public record Finding(
        Rule rule,
        Severity severity,
        Map<Measure, Long> evidence,
        Place place,
        @Nullable Lack lacking,
        List<String> flags,
        List<Holder> holders) {
    /** The worst first. */
    public enum Severity {
        PROBLEM,
        WARNING,
        NOTE
    }

    /** Times are in microseconds, and shares in percent. */
    public enum Measure {
        COUNT,
        OUT_OF,
        TOTAL_TIME,
        LONGEST_TIME,
        FULL_COLLECTIONS,
        BYTES_AT_FIRST,
        BYTES,
        HEAP_BYTES,
        BYTES_PER_SECOND,
        SHARE
    }

    public enum Lack {
        OLD_COLLECTIONS,
        HEAP_SIZES,
        CAUSES,
        PAUSES,
        CPU_TIMES,
        SAFEPOINTS,
        PACING
    }

    /** The safepoint that shows it best, within those over which it goes on. Each may be {@link Readings#UNKNOWN}. */
    public record Place(long safepoint, long from, long to) {
        static final Place NONE = new Place(Readings.UNKNOWN, Readings.UNKNOWN, Readings.UNKNOWN);
    }

    static Optional<Finding> of(
            Rule rule, Severity severity, Place place, List<String> flags, Map<Measure, Long> evidence) {
        return Optional.of(new Finding(rule, severity, evidence, place, null, flags, List.of()));
    }

    /** With the count and the times of a tally as its evidence. */
    static Optional<Finding> of(
            Rule rule, Severity severity, Place place, List<String> flags, Tally tally, Map<Measure, Long> more) {
        Map<Measure, Long> evidence = new EnumMap<>(Map.of(
                Measure.COUNT,
                tally.count(),
                Measure.TOTAL_TIME,
                tally.longestMicros() == Readings.UNKNOWN ? Readings.UNKNOWN : tally.totalMicros(),
                Measure.LONGEST_TIME,
                tally.longestMicros()));
        evidence.putAll(more);
        return of(rule, severity, place, flags, evidence);
    }

    static Optional<Finding> cannotTell(Rule rule, Lack lack, Evidence run) {
        return Optional.of(
                new Finding(rule, Severity.NOTE, Map.of(), Place.NONE, lack, Flags.toLog(lack, run.traits), List.of()));
    }

    public long measure(Measure measure) {
        return evidence.getOrDefault(measure, Readings.UNKNOWN);
    }
}
