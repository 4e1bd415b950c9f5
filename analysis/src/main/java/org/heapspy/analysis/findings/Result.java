package org.heapspy.analysis.findings;

import java.util.List;
import org.heapspy.analysis.holders.Holder;

/** The figures behind a finding. Times are in microseconds. */
public sealed interface Result
        permits DefectRule.Found,
                OutOfMemoryRule.HeapExhausted,
                OutOfMemoryRule.OtherExhausted,
                LeakRule.GrowingLiveSet,
                NativeMemoryRule.OutsideHeap,
                MemoryLimitRule.OverLimit,
                HolderRule.LargestHolders,
                DumpAtErrorRule.ThreadOutOfMemory,
                LoaderLeakRule.PinnedLoaders,
                FinalizerBacklogRule.Backlog,
                WasteRule.Savings,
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

    /** The holders that the result blames, most important first. */
    default List<Holder> holders() {
        return List.of();
    }

    /** Two results of one rule, from different processes, count as the same finding if their variants are equal. */
    default Object variant() {
        return getClass();
    }
}
