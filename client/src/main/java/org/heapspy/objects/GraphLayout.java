package org.heapspy.objects;

import java.awt.Point;
import java.awt.geom.Rectangle2D;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.ObjectReport;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.model.Counts;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.ObjectTable;
import org.heapspy.model.Root;
import org.heapspy.model.Roots;
import org.jspecify.annotations.Nullable;

/**
 * Lays a graph out from its roots, left to right. An object gets its cell when a root first reaches it, and keeps it from
 * step to step. Of a large graph it shows the selection with its path and what lies near. For one thread.
 */
public final class GraphLayout {
    private static final int MOST_OBJECTS = 40;
    private static final int MOST_COLUMNS = 9;
    private static final int MOST_TARGETS = 6;

    private final Map<Long, Point> settled = new HashMap<>();
    private long focus;

    Arrangement of(HeapAnalysis analysis, @Nullable ObjectReport selected, @Nullable BadPointer bad, Rectangle2D room) {
        HeapSnapshot heap = analysis.snapshot();
        ObjectGraph graph = heap.graph();
        Roots roots = graph.roots();
        List<Integer> sound = graph.size() > 2 * Scene.MOST_WITH_ALL_ARROWS
                ? List.of()
                : IntStream.range(0, graph.size())
                        .filter(object -> !heap.isOldCopy(object))
                        .boxed()
                        .toList();
        boolean whole = graph.size() == 0 || (!sound.isEmpty() && sound.size() <= Scene.MOST_WITH_ALL_ARROWS);
        long wanted = whole || selected == null ? 0 : heap.identity(selected.object());
        if (wanted != focus || settled.size() > 8 * MOST_OBJECTS) {
            settled.clear();
            focus = wanted;
        }
        Set<Integer> shown = whole ? new LinkedHashSet<>(sound) : near(graph, roots, selected);
        if (bad != null) {
            IntStream.of(bad.owner(), bad.target(), bad.meant())
                    .filter(object -> object != ObjectGraph.NONE)
                    .forEach(shown::add);
        }
        var cells = new Cells(heap, shown);
        Map<Integer, Point> rootCells = new LinkedHashMap<>();
        for (int root = 0; root < roots.size(); root++) {
            int object = roots.object(root);
            if ((bad != null && bad.isRoot(root))
                    || (roots.kind(root) != Root.Kind.NEW_OBJECT
                            && (whole || shown.contains(object))
                            && rootCells.size() < (whole ? MOST_OBJECTS : 2 * MOST_TARGETS))) {
                rootCells.put(
                        root,
                        cells.take(
                                0, cells.placed.containsKey(object) ? cells.placed.get(object).y : rootCells.size()));
                cells.spread(object, rootCells.get(root), true);
            }
        }
        shown.forEach(object -> cells.spread(object, new Point(0, cells.rows()), false));
        Point from = null;
        if (bad != null && bad.target() == ObjectGraph.NONE) {
            from = bad.owner() == ObjectGraph.NONE ? rootCells.get(bad.position()) : cells.placed.get(bad.owner());
        }
        Arrangement arrangement = cells.arrange(rootCells, from == null ? null : cells.take(from.x + 1, from.y), room);
        arrangement.note = whole
                ? ""
                : Counts.text(shown.size()) + " of " + Counts.text(graph.size(), "object")
                        + (selected == null ? ", nearest the roots" : ", around the selection");
        return arrangement;
    }

    private static Set<Integer> near(ObjectGraph graph, Roots roots, @Nullable ObjectReport selected) {
        Set<Integer> shown = new LinkedHashSet<>();
        Deque<Integer> pending = new ArrayDeque<>();
        if (selected == null) {
            IntStream.range(0, roots.size())
                    .map(roots::object)
                    .filter(object -> object != ObjectGraph.NONE)
                    .limit(MOST_TARGETS)
                    .forEach(pending::add);
        } else {
            List<ShortestPaths.Step> steps = Optional.ofNullable(selected.path())
                    .map(ShortestPaths.Path::steps)
                    .orElse(List.of());
            steps.subList(Math.max(0, steps.size() - MOST_TARGETS), steps.size())
                    .forEach(step -> shown.add(step.object()));
            selected.referrers().stream().limit(MOST_TARGETS / 2).forEach(from -> shown.add(from.object()));
            shown.remove(selected.object());
            pending.add(selected.object());
        }
        while (!pending.isEmpty() && shown.size() < MOST_OBJECTS / 2 + MOST_TARGETS) {
            int object = pending.remove();
            if (shown.add(object)) {
                targets(graph, object).limit(MOST_TARGETS).forEach(pending::add);
            }
        }
        return shown;
    }

    private static IntStream targets(ObjectGraph graph, int object) {
        return IntStream.range(0, graph.references(object))
                .map(reference -> graph.target(object, reference))
                .filter(target -> target != ObjectGraph.NONE);
    }

    /** The cells of one picture. */
    private final class Cells {
        final Map<Integer, Point> placed = new LinkedHashMap<>();

        private final HeapSnapshot heap;
        private final Set<Integer> shown;
        private final Set<Point> taken = new HashSet<>();
        private final Set<Integer> visited = new HashSet<>();

        Cells(HeapSnapshot heap, Set<Integer> shown) {
            this.heap = heap;
            this.shown = shown;
            for (int object : shown) {
                Point cell = settled.get(heap.identity(object));
                if (cell != null && taken.add(cell)) {
                    placed.put(object, cell);
                }
            }
        }

        int rows() {
            return taken.stream().mapToInt(cell -> cell.y + 1).max().orElse(0);
        }

        /** The first free cell at or under a place. */
        Point take(int column, int row) {
            var cell = new Point(column, row);
            while (!taken.add(cell)) {
                cell = new Point(column, cell.y + 1);
            }
            return cell;
        }

        /** Places an object to the right of a cell, and what it leads to after it, breadth first. */
        void spread(int start, Point from, boolean keep) {
            Deque<Map.Entry<Integer, Point>> pending = new ArrayDeque<>(List.of(Map.entry(start, from)));
            while (!pending.isEmpty()) {
                Map.Entry<Integer, Point> next = pending.remove();
                int object = next.getKey();
                if (shown.contains(object) && visited.add(object)) {
                    Point before = next.getValue();
                    Point cell = placed.computeIfAbsent(
                            object,
                            key -> before.x < MOST_COLUMNS
                                    ? take(before.x + 1, before.y)
                                    : take(MOST_COLUMNS, before.y + 1));
                    if (keep) {
                        settled.put(heap.identity(object), cell);
                    }
                    targets(heap.graph(), object).forEach(target -> pending.add(Map.entry(target, cell)));
                }
            }
        }

        Arrangement arrange(Map<Integer, Point> rootCells, @Nullable Point nowhere, Rectangle2D room) {
            List<Point> all =
                    Stream.concat(taken.stream(), settled.values().stream()).toList();
            double across = Math.min(
                    170,
                    room.getWidth()
                            / Math.max(
                                    5,
                                    all.stream()
                                            .mapToInt(cell -> cell.x + 1)
                                            .max()
                                            .orElse(0)));
            double down = Math.min(
                    84,
                    room.getHeight()
                            / Math.max(
                                    3,
                                    all.stream()
                                            .mapToInt(cell -> cell.y + 1)
                                            .max()
                                            .orElse(0)));
            Function<Point, Rectangle2D> box = cell -> new Rectangle2D.Double(
                    room.getX() + cell.x * across,
                    room.getY() + (cell.y + 0.1) * down,
                    across * (heap instanceof ObjectTable ? 0.56 : 0.76),
                    Math.min(46, down * 0.68));
            var arrangement = new Arrangement();
            arrangement.sideways = true;
            arrangement.nowhere = nowhere == null ? null : box.apply(nowhere);
            placed.forEach((object, cell) -> arrangement.objects.put(object, box.apply(cell)));
            rootCells.forEach((root, cell) -> {
                Rectangle2D full = box.apply(cell);
                arrangement.roots.put(
                        root, new Rectangle2D.Double(full.getX(), full.getCenterY() - 10, full.getWidth(), 20));
            });
            return arrangement;
        }
    }
}
