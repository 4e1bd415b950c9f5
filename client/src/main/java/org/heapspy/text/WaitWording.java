package org.heapspy.text;

import org.heapspy.analysis.findings.AllocationStallRule;
import org.heapspy.analysis.findings.CpuStarvedRule;
import org.heapspy.analysis.findings.GcLockerRule;
import org.heapspy.analysis.findings.LongPauseRule;
import org.heapspy.analysis.findings.Occurrences;
import org.heapspy.analysis.findings.SlowSafepointRule;
import org.heapspy.model.Counts;
import org.heapspy.model.Vm;

/** The words for time in which the program could not run. */
final class WaitWording {
    private WaitWording() {}

    static Wording of(GcLockerRule.LockedOut locked, Vm vm) {
        return new Wording(
                locked.failedAllocations() > 0
                        ? "The GC locker made allocations fail"
                        : "Threads wait for the GC locker",
                ((locked.failedAllocations() > 0
                                        ? Counts.text(locked.failedAllocations(), "allocation")
                                                + " failed with an OutOfMemoryError, because JNI critical sections blocked the collection that would have made room. "
                                        : "")
                                + (locked.waits().count() > 0 ? waited(locked.waits(), locked.wallMicros()) : ""))
                        .strip(),
                "Make the critical sections shorter or rarer: compression, as in java.util.zip, is the usual cause."
                        + (vm.collector() == Vm.Collector.G1 ? " From JDK 22 on, G1 has no such lock." : ""));
    }

    static Wording of(CpuStarvedRule.StarvedPauses starved) {
        return new Wording(
                "The collector is short of CPU",
                "In " + Counts.text(starved.count(), "collection")
                        + " the pause lasted over twice the CPU time that all GC threads used. That paused the program for "
                        + NumberText.longDuration(starved.totalMicros()) + ".",
                "Look outside the JVM: a container's CPU limit, other processes, swapping, or a slow disk for the GC log.");
    }

    static Wording of(AllocationStallRule.MemoryWaits waits) {
        return new Wording(
                "Threads wait for memory",
                waited(waits.waits(), waits.wallMicros()) + " These stalls do not appear as GC pauses.",
                CollectorWording.TOO_FAST);
    }

    static Wording of(SlowSafepointRule.SlowStops stops) {
        return new Wording(
                "VM safepoints are slow to reach",
                Counts.text(stops.waits().count(), "VM safepoint")
                        + " took 100 ms or more to reach, before any pause began, and the slowest took "
                        + NumberText.longDuration(stops.waits().longestMicros()) + ".",
                "A thread ran long without a safepoint poll, as in a counted loop or a large array copy, or the machine was swapping or short of CPU.");
    }

    static Wording of(LongPauseRule.LongPauses pauses, Vm vm) {
        boolean stopsForAll = vm.collector() == Vm.Collector.SERIAL || vm.collector() == Vm.Collector.PARALLEL;
        return new Wording(
                "There are long pauses",
                Counts.text(pauses.pauses().count()) + " of " + Counts.text(pauses.allPauses(), "pause")
                        + " took half a second or more, and the longest took "
                        + NumberText.longDuration(pauses.pauses().longestMicros()) + ".",
                "Fix the findings above first: they may be the cause. "
                        + (stopsForAll
                                ? "Switch to G1, which splits the work into shorter pauses unless an option sets the young space's size."
                                : "The Collections tab has each pause's cause."));
    }

    private static String waited(Occurrences waits, long wallMicros) {
        return "Threads waited " + Wording.times(waits) + ". At least one thread was waiting for "
                + NumberText.longDuration(wallMicros) + " in all, and the longest wait took "
                + NumberText.longDuration(waits.longestMicros()) + ".";
    }
}
