package org.heapspy.analysis.objects;

import java.util.List;
import java.util.Optional;
import org.heapspy.model.Readings;
import org.heapspy.model.Strength;
import org.jspecify.annotations.Nullable;

/**
 * All that explains one object.
 *
 * @param path null if it has none
 * @param retainedBytes {@link Readings#UNKNOWN} until the dominators are known
 * @param referrers the first of {@code referrerCount}
 */
public record ObjectReport(
        HeapAnalysis heap,
        int object,
        Strength strength,
        ShortestPaths.@Nullable Path path,
        long retainedBytes,
        long retainedObjects,
        List<IncomingReferences.Referrer> referrers,
        long referrerCount) {
    /** The number of referrers shown at first. */
    public static final int FIRST_REFERRERS = 12;

    public static ObjectReport of(HeapAnalysis heap, int object) {
        return of(heap, object, FIRST_REFERRERS);
    }

    public static ObjectReport of(HeapAnalysis heap, int object, int mostReferrers) {
        Optional<Dominators> dominators = heap.readyDominators();

        return new ObjectReport(
                heap,
                object,
                heap.paths().strength(object),
                heap.paths().to(object).orElse(null),
                dominators.map(tree -> tree.retainedBytes(object)).orElse(Readings.UNKNOWN),
                dominators.map(tree -> tree.retainedObjects(object)).orElse(0L),
                heap.incoming().of(object, mostReferrers),
                heap.incoming().count(object));
    }

    /** For an object with no path. */
    public GarbageReason whyStillHeld() {
        return GarbageReason.of(heap.snapshot(), object, referrers);
    }
}
