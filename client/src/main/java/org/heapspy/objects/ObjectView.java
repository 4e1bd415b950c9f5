package org.heapspy.objects;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.CollectorState;
import org.heapspy.model.Corruption;
import org.heapspy.model.Frame;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.ObjectTable;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.TeachingAids;
import org.heapspy.paint.Theme;
import org.jspecify.annotations.Nullable;

/**
 * What the user has chosen to see of a graph.
 *
 * @param selected an object or {@link ObjectGraph#NONE}
 * @param from the address at which to start, if the heap is too large to show whole
 * @param picks the names of the objects that the students expect to survive, by identity
 * @param root the name of the selected root
 * @param corruption the corruption found at this safepoint
 * @param otherSide the areas of the heap that is shown beside this one, so that both get the same lanes
 */
public record ObjectView(
        HeapAnalysis analysis,
        boolean fromRoots,
        int selected,
        long from,
        Map<Long, String> picks,
        @Nullable String root,
        @Nullable Corruption corruption,
        List<CollectorState.Area> otherSide,
        Style style) {
    /**
     * How a picture is to look, whatever it shows.
     *
     * @param showsGarbage whether dead objects are shown as such even during a trace and before a prediction
     * @param isInteractive whether it may tell the user what to click
     * @param leastZoom how far the text may shrink to keep the layout stable. At 1 it is 14 points
     */
    public record Style(Theme theme, boolean showsGarbage, boolean showsCode, boolean isInteractive, double leastZoom) {
        /** For a picture that is saved. */
        public static Style printed(Theme theme, boolean showsCode) {
            return new Style(theme, false, showsCode, false, 1);
        }
    }
    /** With more objects, the boxes would be too small to tell apart. */
    private static final int MOST_SHOWN_WHOLE = 1200;

    private static final int SIMULATED_BYTES = 32;

    /** A view of a heap from its start, with nothing selected. */
    public ObjectView(HeapAnalysis analysis, boolean fromRoots, List<CollectorState.Area> otherSide, Style style) {
        this(analysis, fromRoots, ObjectGraph.NONE, 0, Map.of(), null, null, otherSide, style);
    }

    /** Empty unless the frame has a simulation's objects. */
    public static List<CollectorState.Area> areasOf(Frame frame) {
        return Optional.ofNullable(frame.objects())
                .filter(ObjectTable.class::isInstance)
                .flatMap(HeapSnapshot::collector)
                .map(CollectorState::areas)
                .orElse(List.of());
    }

    public static boolean fitsWhole(HeapSnapshot heap) {
        // Avoid building a runtime's large graph just to count its objects.
        int objects = heap instanceof RuntimeHeap listed
                ? listed.size()
                : heap.graph().size();
        return objects <= MOST_SHOWN_WHOLE
                && heap.collector()
                        .filter(state -> !state.areas().isEmpty()
                                && state.areas().stream()
                                                        .mapToLong(CollectorState.Area::expectedBytes)
                                                        .sum()
                                                / usualBytes(heap)
                                        <= (objects > 0 && !heap.name(0).isEmpty() ? 32 << 10 : 1 << 10))
                        .isPresent();
    }

    /** The typical object size, which a picture to scale should make readable. */
    static int usualBytes(HeapSnapshot heap) {
        if (heap instanceof RuntimeHeap listed && listed.size() > 0) {
            long[] sizes = IntStream.range(0, listed.size())
                    .mapToLong(listed::bytes)
                    .sorted()
                    .toArray();
            return (int) Math.max(1, Math.min(1 << 20, sizes[sizes.length / 2]));
        }
        return SIMULATED_BYTES;
    }

    /** Whether two objects are too far apart to appear in the same address-order picture. */
    public static boolean areFarApart(int object, int other) {
        return Math.abs(object - other) > MOST_SHOWN_WHOLE;
    }

    public static CollectorState.Prompt promptOf(@Nullable HeapSnapshot heap) {
        return Optional.ofNullable(heap)
                .filter(ObjectTable.class::isInstance)
                .flatMap(HeapSnapshot::collector)
                .map(CollectorState::prompt)
                .orElse(CollectorState.Prompt.NONE);
    }

    Theme theme() {
        return style.theme();
    }

    TeachingAids aids() {
        return analysis.snapshot().collector().map(CollectorState::aids).orElse(TeachingAids.NONE);
    }

    /** Whether this is a simulated workload, which has too many objects to draw all their arrows. */
    boolean isWorkload() {
        return analysis.snapshot() instanceof ObjectTable table
                && table.schema().shapes().stream()
                        .anyMatch(shape -> shape.name().isEmpty());
    }

    /** Where a root really points, which may be an old copy. */
    int pointedAtBy(int root) {
        HeapSnapshot heap = analysis.snapshot();
        if (heap instanceof RuntimeHeap listed) {
            return listed.target(listed.roots().get(root));
        }
        return heap instanceof ObjectTable table
                ? table.find(table.variables().get(root).identity())
                : heap.graph().roots().object(root);
    }

    boolean isPredicting() {
        return promptOf(analysis.snapshot()) == CollectorState.Prompt.PREDICT;
    }
}
