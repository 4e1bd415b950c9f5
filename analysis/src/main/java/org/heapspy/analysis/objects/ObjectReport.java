package org.heapspy.analysis.objects;

import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/**
 * All that explains one object.
 *
 * @param path null for garbage
 * @param retainedBytes {@link Readings#UNKNOWN} until the dominators are known
 */
public record ObjectReport(
        ObjectGraph graph,
        int object,
        ShortestPaths.@Nullable Path path,
        long retainedBytes,
        long retainedObjects,
        HeapAnalysis.Referrers referrers) {
    private static final int MOST_REFERRERS = 12;

    public static ObjectReport of(HeapAnalysis analysis, int object) {
        Optional<Dominators> dominators = analysis.readyDominators();
        var retained = new LongAdder();
        dominators.ifPresent(tree -> tree.visit(object, each -> retained.increment()));
        return new ObjectReport(
                analysis.graph(),
                object,
                analysis.paths().to(object).orElse(null),
                dominators.map(tree -> tree.retainedBytes(object)).orElse(Readings.UNKNOWN),
                retained.sum(),
                analysis.referrers(object, MOST_REFERRERS));
    }

    /** For an object with no path. */
    public GarbageReason whyStillHeld() {
        return GarbageReason.of(graph, object, referrers);
    }
}
