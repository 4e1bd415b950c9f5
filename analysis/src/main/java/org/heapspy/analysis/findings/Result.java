package org.heapspy.analysis.findings;

import java.util.List;
import org.heapspy.analysis.holders.Holder;

/** What a rule has seen, as figures. Times are in microseconds. */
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
    RuleName rule();

    /** Those that it is about, the chief one first. */
    default List<Holder> holders() {
        return List.of();
    }

    /** Results of one rule say the same thing of two processes if this is equal. */
    default Object variant() {
        return getClass();
    }
}
