package org.heapspy.analysis.findings;

/** What a rule has seen, as figures. Times are in microseconds. */
public sealed interface Result
        permits OutOfMemoryRule.HeapExhausted,
                OutOfMemoryRule.OtherExhausted,
                LeakRule.GrowingLiveSet,
                HolderRule.LargestHolders,
                GcLockerRule.LockedOut,
                HeapTooSmallRule.CrowdedHeap,
                PrematurePromotionRule.PromotedToDie,
                HumongousRule.HumongousStarts,
                ExplicitGcRule.ExplicitCollections,
                MetaspaceRule.MetaspaceUse,
                CpuStarvedRule.StarvedPauses,
                FragmentationRule.FullWithRoom,
                EvacuationFailureRule.CopyFailures,
                ConcurrentFailureRule.LateCycles,
                AllocationStallRule.MemoryWaits,
                SlowSafepointRule.SlowStops,
                LongPauseRule.LongPauses,
                CannotTell {
    RuleName rule();

    /** Results of one rule say the same thing of two processes if this is equal. */
    default Object variant() {
        return getClass();
    }
}
