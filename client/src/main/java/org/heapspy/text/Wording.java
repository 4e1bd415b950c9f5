package org.heapspy.text;

import org.heapspy.analysis.findings.AllocationStallRule;
import org.heapspy.analysis.findings.CannotTell;
import org.heapspy.analysis.findings.ConcurrentFailureRule;
import org.heapspy.analysis.findings.CpuStarvedRule;
import org.heapspy.analysis.findings.EvacuationFailureRule;
import org.heapspy.analysis.findings.ExplicitGcRule;
import org.heapspy.analysis.findings.Finding;
import org.heapspy.analysis.findings.FragmentationRule;
import org.heapspy.analysis.findings.GcLockerRule;
import org.heapspy.analysis.findings.HeapTooSmallRule;
import org.heapspy.analysis.findings.HolderRule;
import org.heapspy.analysis.findings.HumongousRule;
import org.heapspy.analysis.findings.LeakRule;
import org.heapspy.analysis.findings.LongPauseRule;
import org.heapspy.analysis.findings.MetaspaceRule;
import org.heapspy.analysis.findings.Occurrences;
import org.heapspy.analysis.findings.OutOfMemoryRule;
import org.heapspy.analysis.findings.PrematurePromotionRule;
import org.heapspy.analysis.findings.Remedy;
import org.heapspy.analysis.findings.Result;
import org.heapspy.analysis.findings.RuleName;
import org.heapspy.analysis.findings.SlowSafepointRule;
import org.heapspy.model.Counts;
import org.heapspy.model.Readings;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Vm;

/** All the words for one result of a rule, less its stretch and its flags. */
record Wording(String title, String evidence, String advice) {
    static Wording of(Finding finding, RunTraits.Origin origin) {
        Result result = finding.result();
        Vm vm = finding.process().vm();
        if (result instanceof OutOfMemoryRule.HeapExhausted heap) {
            return MemoryWording.of(heap, origin);
        } else if (result instanceof OutOfMemoryRule.OtherExhausted other) {
            return MemoryWording.of(other, vm);
        } else if (result instanceof LeakRule.GrowingLiveSet growth) {
            return MemoryWording.of(growth, finding, origin);
        } else if (result instanceof HolderRule.LargestHolders holders) {
            return MemoryWording.of(holders);
        } else if (result instanceof HeapTooSmallRule.CrowdedHeap crowded) {
            return MemoryWording.of(crowded);
        } else if (result instanceof MetaspaceRule.MetaspaceUse metaspace) {
            return MemoryWording.of(metaspace);
        } else if (result instanceof PrematurePromotionRule.PromotedToDie promoted) {
            return CollectorWording.of(promoted, vm);
        } else if (result instanceof HumongousRule.HumongousStarts humongous) {
            return CollectorWording.of(humongous);
        } else if (result instanceof ExplicitGcRule.ExplicitCollections explicit) {
            return CollectorWording.of(explicit);
        } else if (result instanceof FragmentationRule.FullWithRoom fragmented) {
            return CollectorWording.of(fragmented, vm);
        } else if (result instanceof EvacuationFailureRule.CopyFailures failures) {
            return CollectorWording.of(failures);
        } else if (result instanceof ConcurrentFailureRule.LateCycles late) {
            return CollectorWording.of(late);
        } else if (result instanceof GcLockerRule.LockedOut locked) {
            return WaitWording.of(locked, vm);
        } else if (result instanceof CpuStarvedRule.StarvedPauses starved) {
            return WaitWording.of(starved);
        } else if (result instanceof AllocationStallRule.MemoryWaits waits) {
            return WaitWording.of(waits);
        } else if (result instanceof SlowSafepointRule.SlowStops stops) {
            return WaitWording.of(stops);
        } else if (result instanceof LongPauseRule.LongPauses pauses) {
            return WaitWording.of(pauses, vm);
        }
        return of((CannotTell) result, finding.remedy());
    }

    /** As in "41 collections, in 2 bursts". */
    static String counted(Occurrences occurrences, String noun) {
        return Counts.text(occurrences.count(), noun)
                + (occurrences.bursts() > 1 ? ", in " + occurrences.bursts() + " bursts" : "");
    }

    static String times(Occurrences occurrences) {
        return occurrences.count() == 1 ? "once" : counted(occurrences, "time");
    }

    /** A sentence to add, or nothing where the pauses are not known. */
    static String paused(Occurrences occurrences) {
        return occurrences.totalMicros() == Readings.UNKNOWN
                ? ""
                : " That paused the program for " + NumberText.briefDuration(occurrences.totalMicros()) + ".";
    }

    private static Wording of(CannotTell result, Remedy remedy) {
        String question = switch (result.rule()) {
            case LEAK -> "is there a leak?";
            case METASPACE -> "are class loaders being kept?";
            case HUMONGOUS -> "do humongous objects start collections?";
            case EXPLICIT_GC -> "does the program ask for collections?";
            case CPU_STARVED -> "is the collector short of CPU?";
            case SLOW_SAFEPOINT -> "are VM safepoints slow to reach?";
            default -> "are there long pauses?";
        };
        String lack = switch (result.lack()) {
            case OLD_COLLECTIONS ->
                (result.rule() == RuleName.METASPACE ? "Metaspace" : "Use after collections")
                        + " rises, but the old space has not been collected lately, so that may all be garbage.";
            case HEAP_SIZES -> "The source does not give the heap's use after its collections.";
            case CAUSES -> "The source does not give the causes of its collections.";
            case PAUSES -> "The source does not give its pauses.";
            case CPU_TIMES -> "The source does not give the CPU times of its pauses.";
            case VM_SAFEPOINTS -> "The source does not give the time that threads took to stop.";
        };
        return new Wording(
                "Cannot tell: " + question,
                lack,
                remedy.flags().isEmpty() ? "Watch for longer, or use a source that says more." : "");
    }
}
