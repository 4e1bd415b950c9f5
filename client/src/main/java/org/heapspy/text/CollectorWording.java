package org.heapspy.text;

import org.heapspy.analysis.findings.ConcurrentFailureRule;
import org.heapspy.analysis.findings.EvacuationFailureRule;
import org.heapspy.analysis.findings.ExplicitGcRule;
import org.heapspy.analysis.findings.FragmentationRule;
import org.heapspy.analysis.findings.HumongousRule;
import org.heapspy.analysis.findings.PrematurePromotionRule;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.Vm;

/** The words for collections that come too often, or fail. */
final class CollectorWording {
    static final String TOO_FAST =
            "The program allocates faster than the collector frees memory. Give the JVM more heap or more CPU, or allocate less.";

    private CollectorWording() {}

    static Wording of(PrematurePromotionRule.PromotedToDie promoted, Vm vm) {
        return new Wording(
                "Objects are promoted, only to die",
                "About " + Bytes.text(promoted.promotedBytes()) + " was promoted, " + Math.round(100 * promoted.share())
                        + "% of all allocated bytes. Only " + Bytes.text(promoted.liveBytes())
                        + " stayed live, and the old space was collected "
                        + Counts.text(promoted.oldCollections(), "time") + ".",
                vm.collector() == Vm.Collector.G1
                        ? "Shorten these objects' lifetimes, or let G1 grow its young space with a larger heap or a longer MaxGCPauseMillis. Remove any option that sets the young space's size."
                        : "Enlarge the young space, so that these objects die before they are promoted.");
    }

    static Wording of(HumongousRule.HumongousStarts starts) {
        String regions = "Larger regions help only if they are over twice as large as those objects.";
        if (starts.regionBytes() >= HumongousRule.LARGEST_REGION) {
            regions = "The regions are large already.";
        } else if (starts.regionBytes() == 0) {
            regions += " The source does not give the region size: -Xlog:gc+init logs it.";
        }
        return new Wording(
                "Humongous objects start collections",
                Counts.text(starts.started()) + " of " + Counts.text(starts.collections(), "collection")
                        + " were triggered by allocating an object of half a region"
                        + (starts.regionBytes() > 0 ? " (" + Bytes.text(starts.regionBytes() / 2) + ")" : "")
                        + " or more.",
                "Allocate these large arrays less often, or split them. " + regions);
    }

    static Wording of(ExplicitGcRule.ExplicitCollections explicit) {
        return new Wording(
                "The program asks for collections",
                "System.gc() started "
                        + Wording.counted(
                                explicit.collections(),
                                explicit.areFull() ? "full collection" : "concurrent collection")
                        + "." + Wording.paused(explicit.collections()),
                explicit.areFull()
                        ? "Remove the System.gc() call, which may be in a library. The JDK calls it when direct buffer memory runs out. RMI calls it each hour, unless sun.rmi.dgc.server.gcInterval and sun.rmi.dgc.client.gcInterval say otherwise."
                        : "These collections ran concurrently, and cost only CPU time.");
    }

    static Wording of(FragmentationRule.FullWithRoom full, Vm vm) {
        return new Wording(
                "The free memory is fragmented",
                "Allocation forced " + Wording.counted(full.collections(), "full collection") + " while over "
                        + Math.round(100 * (1 - FragmentationRule.MOST_USED)) + "% of the space was free."
                        + Wording.paused(full.collections()),
                "Large objects need contiguous memory. Make them smaller, or "
                        + (vm.collector() == Vm.Collector.CMS
                                ? "use G1, which compacts, and leave the young space's size unset."
                                : "enlarge the heap."));
    }

    static Wording of(EvacuationFailureRule.CopyFailures copies) {
        return new Wording(
                "There was no room to copy live objects",
                "Evacuation or promotion failed in " + Wording.counted(copies.failures(), "collection") + "."
                        + Wording.paused(copies.failures())
                        + (copies.fullCollections() > 0
                                ? " The process needed " + Counts.text(copies.fullCollections(), "full collection")
                                        + "."
                                : ""),
                "Give the collector more free heap to copy live objects into.");
    }

    static Wording of(ConcurrentFailureRule.LateCycles late) {
        return new Wording(
                "Concurrent collection did not keep up",
                "The heap filled up during a concurrent cycle " + Wording.times(late.failures()) + "."
                        + Wording.paused(late.failures()),
                TOO_FAST);
    }
}
