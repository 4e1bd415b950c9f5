package org.heapspy.analysis.holders;

import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.column.IntColumn;
import org.heapspy.column.LongMap;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Strength;

/**
 * Why some objects are alive: their paths, merged where they lead through the same fields. Every object is counted.
 *
 * @param routes those that lead to the most bytes of the objects first
 * @param pathless how many have no path
 */
public record MergedPaths(List<Route> routes, long instances, long pathless) {
    /**
     * The objects whose paths lead through the same places.
     *
     * @param threads how many different threads its paths start from, or 0
     * @param first the object with the shortest path
     * @param members tells whether an object is one of its own
     */
    public record Route(
            List<Place> path,
            Strength strength,
            long threads,
            long instances,
            long bytes,
            int first,
            IntPredicate members) {}

    private static final class Tally {
        final int first;
        int last;
        long instances;
        long bytes;
        long threads;

        Tally(int first) {
            this.first = first;
            last = first;
        }
    }

    private static final int MOST_ROUTES = 100;

    public static MergedPaths of(HeapAnalysis heap, IntPredicate wanted) {
        return heap.whileUnchanged(() -> merge(heap, wanted));
    }

    /** The instances on routes beyond those that are listed. */
    public long onRarerRoutes(int listed) {
        return instances
                - pathless
                - routes.stream().limit(listed).mapToLong(Route::instances).sum();
    }

    private static MergedPaths merge(HeapAnalysis heap, IntPredicate wanted) {
        ObjectGraph graph = heap.graph();
        ShortestPaths paths = heap.paths();
        var onPath = new BitSet();
        long instances = 0;
        for (int object = 0; object < graph.size(); object++) {
            if (wanted.test(object)) {
                instances++;
                for (int at = object;
                        at != ObjectGraph.NONE && paths.hasPath(at) && !onPath.get(at);
                        at = paths.parent(at)) {
                    onPath.set(at);
                }
            }
        }
        var tree = new PathTree(heap);
        IntColumn nodes = graph.store().ints(graph.size());
        IntColumn starts = graph.store().ints(graph.size());
        Map<Integer, Tally> tallies = new HashMap<>();
        var startsOfRoutes = new LongMap();
        for (int position = 0; position < paths.reached(); position++) {
            int object = paths.inOrder(position);
            if (!onPath.get(object)) {
                continue;
            }
            int parent = paths.parent(object);
            PathTree.Node above = parent == ObjectGraph.NONE ? null : tree.nodes.get(nodes.get(parent));
            // A wanted object whose parent is also wanted, as in a list, shares its parent's route.
            boolean follows = above != null && wanted.test(parent) && wanted.test(object);
            int node = follows ? nodes.get(parent) : tree.add(object, parent, above, true).id;
            nodes.set(object, node);
            starts.set(object, above == null ? threadOf(heap, object) : starts.get(parent));
            if (wanted.test(object)) {
                Tally tally = tallies.computeIfAbsent(node, key -> new Tally(object));
                tally.instances++;
                tally.bytes += graph.bytes(object);
                long start = (long) node << Integer.SIZE | Integer.toUnsignedLong(starts.get(object));
                if (starts.get(object) != 0 && startsOfRoutes.get(start) == LongMap.ABSENT) {
                    startsOfRoutes.put(start, 0);
                    tally.threads++;
                    tally.last = object;
                }
            }
        }
        List<Route> routes = tallies.entrySet().stream()
                .sorted(Comparator.comparingLong((Map.Entry<Integer, Tally> each) -> -each.getValue().bytes)
                        .thenComparing(Map.Entry::getKey))
                .limit(MOST_ROUTES)
                .map(each -> routeOf(
                        heap,
                        each.getValue(),
                        object -> wanted.test(object) && onPath.get(object) && nodes.get(object) == each.getKey()))
                .toList();
        return new MergedPaths(
                routes,
                instances,
                instances
                        - tallies.values().stream()
                                .mapToLong(tally -> tally.instances)
                                .sum());
    }

    private static Route routeOf(HeapAnalysis heap, Tally tally, IntPredicate members) {
        return new Route(
                Places.of(heap).pathTo(tally.first, tally.last),
                heap.paths().strength(tally.first),
                tally.threads,
                tally.instances,
                tally.bytes,
                tally.first,
                members);
    }

    /** A number for the thread whose object or stack a path starts from, or 0. */
    private static int threadOf(HeapAnalysis heap, int start) {
        Places.Anchor anchor = Places.of(heap).ofRoot(start);
        return anchor.place().kind() == Place.Kind.THREAD || anchor.place().kind() == Place.Kind.LOCAL_VARIABLE
                ? anchor.instance() + 1
                : 0;
    }
}
