package org.heapspy.objects;

import static java.util.Objects.requireNonNull;

import java.awt.Dimension;
import java.awt.Point;
import java.awt.geom.Dimension2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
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
 * Lays out a graph from its roots. An object keeps its cell from step to step, and a scenario's objects get cells
 * before they exist. For a large graph it shows the selection, its path and its neighbours. Not thread-safe.
 */
public final class GraphLayout {
    private static final int MOST_OBJECTS = 40;
    private static final int MOST_TARGETS = 6;
    private static final double COLUMN_GAP = 30;
    private static final double ROW_GAP = 34;
    private static final double WIDEST_GAP = 70;
    private static final double LARGEST_ZOOM = 1.6;
    private static final double USUAL_ZOOM = 0.85;
    private static final double USUAL_WIDTH = 140;
    private static final double WORKLOAD_WIDTH = 78;

    /** Grid cells per box. With fewer, neighbours in the graph end up far apart. */
    private static final double SPARE_CELLS = 1.7;

    private GraphGrid kept = new GraphGrid(0, 0);
    private long focus;

    Arrangement of(
            ObjectView view,
            BoxTexts texts,
            @Nullable ObjectReport selected,
            @Nullable BadPointer bad,
            Dimension2D room) {
        HeapSnapshot heap = view.analysis().snapshot();
        ObjectGraph graph = heap.graph();
        List<Integer> sound = graph.size() > 2 * Scene.MOST_WITH_ALL_ARROWS
                ? List.of()
                : IntStream.range(0, graph.size())
                        .filter(object -> !heap.isOldCopy(object))
                        .boxed()
                        .toList();
        boolean whole = graph.size() == 0
                || (!sound.isEmpty()
                        && sound.size() <= (view.isWorkload() ? MOST_OBJECTS / 2 : Scene.MOST_WITH_ALL_ARROWS));
        Set<Integer> shown = whole ? new LinkedHashSet<>(sound) : near(graph, graph.roots(), selected);
        if (bad != null) {
            IntStream.of(bad.owner(), bad.target(), bad.meant())
                    .filter(object -> object != ObjectGraph.NONE)
                    .forEach(shown::add);
        }
        Map<Integer, Object> roots = rootsToShow(graph.roots(), whole, shown, bad);
        ObjectTable.Schema plan = heap instanceof ObjectTable table
                        && whole
                        && !view.isWorkload()
                        && table.schema().shapes().size() <= Scene.MOST_WITH_ALL_ARROWS
                ? table.schema()
                : null;
        double width = plan == null
                ? (heap instanceof ObjectTable ? WORKLOAD_WIDTH : USUAL_WIDTH)
                : texts.planned().mapToDouble(BoxText::width).reduce(48, Math::max);
        int needed = 1
                + (plan == null
                        ? shown.size() + roots.size()
                        : plan.shapes().size()
                                + Math.max(roots.size(), plan.firstRoots().size()));
        double zoom = plan == null ? USUAL_ZOOM : LARGEST_ZOOM;
        GraphGrid grid = gridFor(room, zoom, width, texts.height());
        while (grid.columns * grid.rows < needed * (plan != null && zoom > 1 ? SPARE_CELLS : 1)) {
            zoom = zoom > 1 ? Math.max(1, zoom - 0.15) : zoom * 0.93;
            grid = gridFor(room, zoom, width, texts.height());
        }
        long wanted = whole || selected == null ? 0 : heap.identity(selected.object());
        if (plan != null) {
            follow(plan, grid);
        } else if (wanted == focus && kept.columns == grid.columns && kept.rows == grid.rows) {
            grid = kept;
        }
        kept = grid;
        focus = wanted;
        fill(grid, heap, shown, roots, bad);
        Arrangement arrangement =
                new Cells(grid, plan != null, zoom, width, texts.height(), room).arrange(heap, shown, roots);
        arrangement.note = whole
                ? ""
                : Counts.text(shown.size()) + " of " + Counts.text(graph.size(), "object")
                        + (selected == null ? ", nearest the roots" : ", around the selection");
        return arrangement;
    }

    private static GraphGrid gridFor(Dimension2D room, double zoom, double width, double height) {
        return new GraphGrid(
                Math.max(1, (int) ((room.getWidth() / zoom - COLUMN_GAP / 2) / (width + COLUMN_GAP))),
                Math.max(1, (int) (room.getHeight() / zoom / (height + ROW_GAP))));
    }

    private static Map<Integer, Object> rootsToShow(
            Roots roots, boolean whole, Set<Integer> shown, @Nullable BadPointer bad) {
        Map<Integer, Object> keys = new LinkedHashMap<>();
        for (int root = 0; root < roots.size(); root++) {
            if ((bad != null && bad.isRoot(root))
                    || (roots.kind(root) != Root.Kind.NEW_OBJECT
                            && (whole || shown.contains(roots.object(root)))
                            && keys.size() < (whole ? MOST_OBJECTS : 2 * MOST_TARGETS))) {
                keys.put(root, Scene.RootKey.of(roots, root));
            }
        }
        return keys;
    }

    /** Assigns cells from the first target that each root and field has anywhere in the scenario. */
    private static void follow(ObjectTable.Schema plan, GraphGrid grid) {
        LongPredicate exists =
                identity -> identity > 0 && identity <= plan.shapes().size();
        Function<Object, List<Object>> targets =
                identity -> plan.shapes().get(((Long) identity).intValue() - 1).fields().stream()
                        .mapToLong(ObjectTable.Field::firstTarget)
                        .filter(exists)
                        .<Object>mapToObj(Long::valueOf)
                        .toList();
        plan.firstRoots()
                .forEach(root -> grid.addRoot(
                        new Scene.RootKey(root.name(), 0),
                        exists.test(root.identity()) ? Long.valueOf(root.identity()) : null,
                        targets));
        LongStream.rangeClosed(1, plan.shapes().size()).forEach(identity -> grid.addObject(identity, targets));
    }

    private static void fill(
            GraphGrid grid,
            HeapSnapshot heap,
            Set<Integer> shown,
            Map<Integer, Object> roots,
            @Nullable BadPointer bad) {
        Map<Object, Integer> objects = new LinkedHashMap<>();
        shown.forEach(object -> objects.put(heap.identity(object), object));
        Function<Object, List<Object>> targets =
                identity -> targets(heap.graph(), requireNonNull(objects.get(identity)))
                        .filter(shown::contains)
                        .distinct()
                        .<Object>mapToObj(heap::identity)
                        .toList();
        boolean leadsNowhere = bad != null && bad.target() == ObjectGraph.NONE;
        grid.makeRoomFor(
                Stream.of(objects.keySet(), roots.values(), leadsNowhere ? List.of(Scene.NOWHERE_KEY) : List.of())
                        .flatMap(Collection::stream)
                        .collect(Collectors.toSet()));
        roots.forEach((root, key) -> {
            int object = heap.graph().roots().object(root);
            grid.addRoot(key, shown.contains(object) ? heap.identity(object) : null, targets);
        });
        objects.keySet().forEach(identity -> grid.addObject(identity, targets));
        if (bad != null && leadsNowhere) {
            Object owner = bad.owner() == ObjectGraph.NONE ? roots.get(bad.position()) : heap.identity(bad.owner());
            grid.addBeside(
                    Scene.NOWHERE_KEY,
                    Optional.ofNullable(owner).map(grid::cellOf).orElseGet(Point::new));
        }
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

    /** Turns cells into boxes. A scenario's cells are all known at the start, so they can fill the whole area. */
    private static final class Cells {
        private final GraphGrid grid;
        private final Arrangement arrangement;
        private final double width;
        private final double height;
        private final double across;
        private final double down;
        private final double left;
        private final double top;

        Cells(GraphGrid grid, boolean isPlanned, double zoom, double width, double height, Dimension2D room) {
            this.grid = grid;
            this.width = width;
            this.height = height;
            arrangement = new Arrangement(zoom, room.getWidth() / zoom);
            Dimension used = isPlanned ? grid.used() : new Dimension(grid.columns, grid.rows);
            across = Math.min(width + WIDEST_GAP, (arrangement.width - COLUMN_GAP / 2) / used.width);
            down = Math.min(height + WIDEST_GAP, room.getHeight() / zoom / used.height);
            left = (arrangement.width - across * used.width + across - width) / 2;
            top = 2 + (room.getHeight() / zoom - down * used.height) * 0.3;
            for (int row = 0; row < used.height; row++) {
                arrangement.rows.add(
                        new Arrangement.Row(top + row * down - Arrangement.HEAD_ROOM, top + row * down + height));
            }
        }

        Arrangement arrange(HeapSnapshot heap, Set<Integer> shown, Map<Integer, Object> roots) {
            arrangement.isGraph = true;
            arrangement.nowhere = grid.cellOf(Scene.NOWHERE_KEY) == null ? null : boxOf(Scene.NOWHERE_KEY);
            shown.stream()
                    .sorted(Comparator.comparingDouble((Integer object) ->
                                    boxOf(heap.identity(object)).getY())
                            .thenComparingDouble(
                                    object -> boxOf(heap.identity(object)).getX()))
                    .forEach(object -> arrangement.objects.put(object, boxOf(heap.identity(object))));
            roots.forEach((root, key) -> {
                Rectangle2D cell = boxOf(key);
                double wide = Math.min(
                        across - 8,
                        Arrangement.rootWidth(
                                Arrangement.titleOf(heap.graph().roots().get(root))));
                arrangement.roots.put(
                        root,
                        new Rectangle2D.Double(
                                cell.getCenterX() - wide / 2, cell.getY(), wide, Arrangement.ROOT_HEIGHT));
            });
            return arrangement;
        }

        private Rectangle2D boxOf(Object key) {
            Point cell = requireNonNull(grid.cellOf(key));
            return new Rectangle2D.Double(left + cell.x * across, top + cell.y * down, width, height);
        }
    }
}
