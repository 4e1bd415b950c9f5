package org.heapspy.objects;

import java.util.Map;
import java.util.Optional;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.CollectorState;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.paint.Theme;
import org.jspecify.annotations.Nullable;

/**
 * What the user has chosen to see of a graph.
 *
 * @param selected an object or {@link ObjectGraph#NONE}
 * @param from the address at which to start, if the heap is too large to show whole
 * @param picks the names of the objects that the class expects to survive, by identity
 */
public record ObjectView(
        HeapAnalysis analysis, boolean fromRoots, int selected, long from, Map<Long, String> picks, Theme theme) {
    /** More would be too small to tell apart. */
    private static final int MOST_SHOWN_WHOLE = 1200;

    public static boolean fitsWhole(HeapSnapshot heap) {
        int objects = heap.graph().size();
        return objects <= MOST_SHOWN_WHOLE
                && heap.collector()
                        .filter(state -> state.areas().stream()
                                        .mapToLong(CollectorState.Area::expectedBytes)
                                        .sum()
                                <= (objects > 0 && !heap.name(0).isEmpty() ? 1 << 20 : 32 << 10))
                        .isPresent();
    }

    /** Whether no picture in address order has both. */
    public static boolean areFarApart(int object, int other) {
        return Math.abs(object - other) > MOST_SHOWN_WHOLE;
    }

    public static CollectorState.Prompt promptOf(@Nullable HeapSnapshot heap) {
        return Optional.ofNullable(heap)
                .flatMap(HeapSnapshot::collector)
                .map(CollectorState::prompt)
                .orElse(CollectorState.Prompt.NONE);
    }

    boolean isPredicting() {
        return promptOf(analysis.snapshot()) == CollectorState.Prompt.PREDICT;
    }
}
