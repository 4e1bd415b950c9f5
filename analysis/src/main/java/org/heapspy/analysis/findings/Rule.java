package org.heapspy.analysis.findings;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.heapspy.model.Stall;

/** The rules, causes before their symptoms. */
public enum Rule {
    LEAK,
    HEAP_TOO_SMALL,
    PREMATURE_PROMOTION,
    HUMONGOUS,
    EXPLICIT_GC,
    METASPACE,
    CPU_STARVED,
    FRAGMENTATION,
    EVACUATION_FAILURE,
    CONCURRENT_FAILURE,
    ALLOCATION_STALL,
    SLOW_SAFEPOINT,
    LONG_PAUSE;

    /** What is wrong, in the rules' order, and then the notes. A source with no collections and no stalls is judged only for a leak. */
    public static List<Finding> judge(Evidence run) {
        if (run.collections.count() == 0
                && Stream.of(Stall.Kind.values())
                        .allMatch(kind -> run.stalls(kind).count() == 0)) {
            return run.findingOnHolders().or(() -> LeakRule.judge(run)).stream().toList();
        }
        return Stream.concat(
                        run.findingOnHolders().stream(), Stream.of(values()).flatMap(rule -> rule.apply(run).stream()))
                .sorted(Comparator.comparing((Finding finding) -> finding.severity() == Finding.Severity.NOTE)
                        .thenComparing(finding -> finding.lacking() != null))
                .toList();
    }

    private Optional<Finding> apply(Evidence run) {
        return switch (this) {
            case LEAK -> LeakRule.judge(run);
            case HEAP_TOO_SMALL -> HeapTooSmallRule.judge(run);
            case PREMATURE_PROMOTION -> PrematurePromotionRule.judge(run);
            case HUMONGOUS -> HumongousRule.judge(run);
            case EXPLICIT_GC -> ExplicitGcRule.judge(run);
            case METASPACE -> MetaspaceRule.judge(run);
            case CPU_STARVED -> CpuStarvedRule.judge(run);
            case FRAGMENTATION -> FragmentationRule.judge(run);
            case EVACUATION_FAILURE -> EvacuationFailureRule.judge(run);
            case CONCURRENT_FAILURE -> ConcurrentFailureRule.judge(run);
            case ALLOCATION_STALL -> AllocationStallRule.judge(run);
            case SLOW_SAFEPOINT -> SlowSafepointRule.judge(run);
            case LONG_PAUSE -> LongPauseRule.judge(run);
        };
    }
}
