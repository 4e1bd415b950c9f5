package org.heapspy.analysis.conditions;

import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.HeapSnapshot;

/** Computes each figure of a snapshot once. */
final class HeapFigures {
    private final Function<HeapSnapshot, HeapAnalysis> analyses;
    private final Map<HeapSnapshot, Map<HeapFigure, Double>> known = new WeakHashMap<>();

    HeapFigures(Function<HeapSnapshot, HeapAnalysis> analyses) {
        this.analyses = analyses;
    }

    /** Throws {@link IllegalArgumentException} if the name could stand for several classes. */
    synchronized double of(HeapFigure figure, HeapSnapshot objects) {
        return known.computeIfAbsent(objects, key -> new HashMap<>()).computeIfAbsent(figure, key -> {
            HeapAnalysis heap = analyses.apply(objects);
            return heap.hasRoots() ? figure.in(heap) : Double.NaN;
        });
    }
}
