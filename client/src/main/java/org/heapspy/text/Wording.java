package org.heapspy.text;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Set;
import org.heapspy.analysis.findings.AllocationStallRule;
import org.heapspy.analysis.findings.CannotTell;
import org.heapspy.analysis.findings.ConcurrentFailureRule;
import org.heapspy.analysis.findings.CpuStarvedRule;
import org.heapspy.analysis.findings.DefectRule;
import org.heapspy.analysis.findings.DumpAtErrorRule;
import org.heapspy.analysis.findings.EvacuationFailureRule;
import org.heapspy.analysis.findings.ExplicitGcRule;
import org.heapspy.analysis.findings.FinalizerBacklogRule;
import org.heapspy.analysis.findings.Finding;
import org.heapspy.analysis.findings.FragmentationRule;
import org.heapspy.analysis.findings.GcLockerRule;
import org.heapspy.analysis.findings.HeapTooSmallRule;
import org.heapspy.analysis.findings.HolderRule;
import org.heapspy.analysis.findings.HumongousRule;
import org.heapspy.analysis.findings.LeakRule;
import org.heapspy.analysis.findings.LoaderLeakRule;
import org.heapspy.analysis.findings.LongPauseRule;
import org.heapspy.analysis.findings.MemoryLimitRule;
import org.heapspy.analysis.findings.MetaspaceRule;
import org.heapspy.analysis.findings.NativeMemoryRule;
import org.heapspy.analysis.findings.Occurrences;
import org.heapspy.analysis.findings.OutOfMemoryRule;
import org.heapspy.analysis.findings.PrematurePromotionRule;
import org.heapspy.analysis.findings.Result;
import org.heapspy.analysis.findings.RuleName;
import org.heapspy.analysis.findings.SlowSafepointRule;
import org.heapspy.analysis.findings.WasteRule;
import org.heapspy.model.Counts;
import org.heapspy.model.Readings;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Vm;
import org.heapspy.table.Type;

/** All the words for one result of a rule, except its time range and suggested flags. */
record Wording(String title, String evidence, String advice) {
    /** Java 17 cannot switch over a sealed type, so a test makes sure that every result is here. */
    private static final Map<Class<?>, Words<Result>> BY_RESULT = Map.ofEntries(
            words(DefectRule.Found.class, (found, in) -> DefectText.of(found.defect())),
            words(OutOfMemoryRule.HeapExhausted.class, (heap, in) -> MemoryWording.of(heap, in.origin())),
            words(OutOfMemoryRule.OtherExhausted.class, (other, in) -> MemoryWording.of(other, in.vm())),
            words(LeakRule.GrowingLiveSet.class, (growth, in) -> MemoryWording.of(growth, in.finding(), in.origin())),
            words(NativeMemoryRule.OutsideHeap.class, (outside, in) -> ProcessWording.of(outside, in.vm())),
            words(MemoryLimitRule.OverLimit.class, (over, in) -> ProcessWording.of(over)),
            words(HolderRule.LargestHolders.class, (holders, in) -> HeapWording.of(holders)),
            words(DumpAtErrorRule.ThreadOutOfMemory.class, (thread, in) -> HeapWording.of(thread)),
            words(LoaderLeakRule.PinnedLoaders.class, (loaders, in) -> HeapWording.of(loaders)),
            words(FinalizerBacklogRule.Backlog.class, (backlog, in) -> HeapWording.of(backlog)),
            words(WasteRule.Savings.class, (savings, in) -> HeapWording.of(savings)),
            words(HeapTooSmallRule.CrowdedHeap.class, (crowded, in) -> MemoryWording.of(crowded)),
            words(MetaspaceRule.MetaspaceUse.class, (use, in) -> MemoryWording.of(use)),
            words(PrematurePromotionRule.PromotedToDie.class, (promoted, in) -> CollectorWording.of(promoted, in.vm())),
            words(HumongousRule.HumongousStarts.class, (starts, in) -> CollectorWording.of(starts)),
            words(ExplicitGcRule.ExplicitCollections.class, (explicit, in) -> CollectorWording.of(explicit)),
            words(FragmentationRule.FullWithRoom.class, (full, in) -> CollectorWording.of(full, in.vm())),
            words(EvacuationFailureRule.CopyFailures.class, (failures, in) -> CollectorWording.of(failures)),
            words(ConcurrentFailureRule.LateCycles.class, (late, in) -> CollectorWording.of(late)),
            words(GcLockerRule.LockedOut.class, (locked, in) -> WaitWording.of(locked, in.vm())),
            words(CpuStarvedRule.StarvedPauses.class, (starved, in) -> WaitWording.of(starved)),
            words(AllocationStallRule.MemoryWaits.class, (waits, in) -> WaitWording.of(waits)),
            words(SlowSafepointRule.SlowStops.class, (stops, in) -> WaitWording.of(stops)),
            words(LongPauseRule.LongPauses.class, (pauses, in) -> WaitWording.of(pauses, in.vm())),
            words(CannotTell.class, (lacking, in) -> of(lacking, in.finding())));

    private interface Words<R extends Result> {
        Wording of(R result, Context in);
    }

    private record Context(Finding finding, RunTraits.Origin origin) {
        Vm vm() {
            return finding.process().vm();
        }
    }

    static Wording of(Finding finding, RunTraits.Origin origin) {
        Result result = finding.result();
        return requireNonNull(BY_RESULT.get(result.getClass())).of(result, new Context(finding, origin));
    }

    static Set<Class<?>> wordedResults() {
        return BY_RESULT.keySet();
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
                : " That paused the program for " + NumberText.longDuration(occurrences.totalMicros()) + ".";
    }

    private static <R extends Result> Map.Entry<Class<?>, Words<Result>> words(Class<R> type, Words<R> words) {
        return Map.entry(type, (result, in) -> words.of(type.cast(result), in));
    }

    private static Wording of(CannotTell result, Finding finding) {
        String question = switch (finding.rule()) {
            case LEAK -> "is there a leak?";
            case METASPACE -> "are class loaders leaking?";
            case HUMONGOUS -> "do humongous objects start collections?";
            case EXPLICIT_GC -> "does the program ask for collections?";
            case CPU_STARVED -> "is the collector short of CPU?";
            case SLOW_SAFEPOINT -> "are VM safepoints slow to reach?";
            case LONG_PAUSE -> "are there long pauses?";
            default -> "does the rule " + Type.wordFor(finding.rule()) + " apply?";
        };
        String lack = switch (result.lack()) {
            case OLD_COLLECTIONS ->
                (finding.rule() == RuleName.METASPACE ? "Metaspace" : "Heap use after collections")
                        + " rises, but the old space has not been collected lately or often enough, so the growth may be garbage.";
            case HEAP_SIZES -> "The source does not give the heap's use after its collections.";
            case CAUSES -> "The source does not give the causes of its collections.";
            case PAUSES -> "The source does not give its pauses.";
            case CPU_TIMES -> "The source does not give the CPU times of its pauses.";
            case VM_SAFEPOINTS -> "The source does not give the time that threads took to stop.";
        };
        return new Wording(
                "Cannot tell: " + question,
                lack,
                finding.remedy().flags().isEmpty() ? "Watch for longer, or use a source with more detail." : "");
    }
}
