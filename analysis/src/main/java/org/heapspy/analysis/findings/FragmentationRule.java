package org.heapspy.analysis.findings;

import java.util.Map;
import java.util.Optional;
import org.heapspy.analysis.findings.Finding.Measure;
import org.heapspy.analysis.findings.Finding.Severity;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Vm;

/** A collector that does not compact as it goes has had to stop for room, with much of the heap free. */
final class FragmentationRule {
    /** G1's reserve and the waste at the ends of regions come to far less than a third. */
    private static final double MOST_USED = 0.65;

    /** One may be a single huge object. */
    private static final int LEAST_COUNT = 2;

    private FragmentationRule() {}

    static Optional<Finding> judge(Evidence run) {
        if (run.fragmented.count() == 0) {
            return Optional.empty();
        }
        return Finding.of(
                Rule.FRAGMENTATION,
                run.fragmented.count() < LEAST_COUNT ? Severity.NOTE : Severity.WARNING,
                run.fragmented.fromFirst(),
                run.traits.vm().collector() == Vm.Collector.CMS
                        ? Flags.of(run, "-XX:-UseConcMarkSweepGC", "-XX:+UseG1GC")
                        : Flags.largerHeap(run, 4),
                run.fragmented,
                Map.of(Measure.SHARE, Math.round(100 * (1 - MOST_USED))));
    }

    static boolean failedWithRoomLeft(GcCollection collection, Evidence run) {
        boolean neededRoom = collection.cause() == GcCollection.Cause.ALLOCATION
                || collection.cause() == GcCollection.Cause.HUMONGOUS_ALLOCATION;
        if (collection.scope() != GcCollection.Scope.FULL || !neededRoom) {
            return false;
        }
        return switch (run.traits.vm().collector()) {
            case G1, SHENANDOAH, FREE_LIST ->
                run.knowsLimit() && isMostlyFree(collection.heap().before(), run.heapBytes());
            // Had all that was young been promoted, it would still have fitted.
            case CMS ->
                collection.failures().contains(GcCollection.Failure.PROMOTION)
                        && isMostlyFree(
                                collection.heap().before(),
                                collection.pool(GcCollection.Pool.OLD).capacity());
            default -> false;
        };
    }

    private static boolean isMostlyFree(long used, long capacity) {
        return used >= 0 && used < MOST_USED * capacity;
    }
}
