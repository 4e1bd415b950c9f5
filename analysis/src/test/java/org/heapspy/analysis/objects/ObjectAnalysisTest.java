package org.heapspy.analysis.objects;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Root;
import org.junit.jupiter.api.Test;

class ObjectAnalysisTest {
    /** A negative reference is a weak one to its complement. */
    private record Graph(int[][] targets, int[] rooted) implements ObjectGraph {
        @Override
        public int size() {
            return targets.length;
        }

        @Override
        public long address(int object) {
            return 1000L * object;
        }

        @Override
        public long bytes(int object) {
            return 16 + object % 7 * 8L;
        }

        @Override
        public int classOf(int object) {
            return object % 3;
        }

        @Override
        public int classes() {
            return 3;
        }

        @Override
        public String className(int type) {
            return "Class" + type;
        }

        @Override
        public int references(int object) {
            return targets[object].length;
        }

        @Override
        public int target(int object, int reference) {
            return Math.max(targets[object][reference], ~targets[object][reference]);
        }

        @Override
        public int strongTarget(int object, int reference) {
            return Math.max(NONE, targets[object][reference]);
        }

        @Override
        public String referenceName(int object, int reference) {
            return "f" + reference;
        }

        @Override
        public List<Root> roots() {
            return IntStream.of(rooted)
                    .mapToObj(object -> new Root(Root.Kind.VARIABLE, "r", "", object))
                    .toList();
        }

        @Override
        public List<Extent> extents() {
            return List.of();
        }
    }

    @Property(seed = "1", tries = 400)
    void dominatorsAndRetainedSizesAreThoseOfBruteForce(@ForAll long seed) {
        Graph graph = random(seed);
        var dominators = new Dominators(graph, share -> {});
        int[] all = distances(graph, object -> false);
        long[] retained = new long[graph.size()];
        Arrays.setAll(retained, object -> bytesFreed(graph, all, removed -> removed == object));

        for (int object = 0; object < graph.size(); object++) {
            int of = object;
            int nearest = IntStream.range(0, graph.size())
                    .filter(other ->
                            other != of && all[of] >= 0 && distances(graph, removed -> removed == other)[of] < 0)
                    .boxed()
                    .max(Comparator.comparing(other -> all[other]))
                    .orElse(ObjectGraph.NONE);
            var visited = new LongAdder();
            dominators.visit(object, each -> visited.add(graph.bytes(each)));
            assertThat(IntStream.range(ObjectGraph.NONE, graph.size())
                            .filter(above -> dominators.children(above).anyMatch(child -> child == of)))
                    .isEqualTo(all[of] < 0 ? List.of() : List.of(nearest));
            assertThat(dominators.retainedBytes(object))
                    .isEqualTo(retained[object])
                    .isEqualTo(visited.sum());
        }
        assertThat(dominators.largest(object -> true, 5))
                .containsExactly(IntStream.range(0, graph.size())
                        .boxed()
                        .sorted(Comparator.comparing(object -> -retained[object]))
                        .limit(5)
                        .mapToInt(object -> object)
                        .toArray());
        for (ClassTotals type : ClassTotals.of(graph, dominators)) {
            var held = new BitSet();
            IntStream.range(0, graph.size())
                    .filter(ClassTotals.named(graph, type.name()))
                    .forEach(object -> dominators.visit(object, held::set));
            assertThat(type.retainedBytes())
                    .isEqualTo(held.stream().mapToLong(graph::bytes).sum());
        }
    }

    @Property(seed = "2", tries = 400)
    void aPathIsStrongAndAsShortAsAny(@ForAll long seed) {
        Graph graph = random(seed);
        var paths = new ShortestPaths(graph, share -> {});
        int[] distances = distances(graph, object -> false);

        for (int object = 0; object < graph.size(); object++) {
            List<ShortestPaths.Step> steps =
                    paths.to(object).map(ShortestPaths.Path::steps).orElse(List.of());
            assertThat(steps).hasSize(distances[object] + 1);
            for (int step = 1; step < steps.size(); step++) {
                assertThat(graph.strongTarget(
                                steps.get(step - 1).object(), steps.get(step).reference()))
                        .isEqualTo(steps.get(step).object());
            }
        }
    }

    @Test
    void aChainOfAMillionWhoseItemsAreAlsoInAnArrayNeedsNoStack() {
        int nodes = 500_000;
        int[][] targets = new int[2 * nodes + 1][0];
        Arrays.setAll(
                targets,
                object -> object < nodes ? new int[] {Math.min(nodes - 1, object + 1), nodes + object} : new int[0]);
        targets[2 * nodes] = IntStream.range(nodes, 2 * nodes).toArray();
        var analysis = new HeapAnalysis(new Graph(targets, new int[] {0, 2 * nodes}));

        assertThat(analysis.dominators().retainedBytes(0))
                .isEqualTo(IntStream.range(0, nodes)
                        .mapToLong(analysis.graph()::bytes)
                        .sum());
        assertThat(analysis.paths().to(nodes - 1).orElseThrow().steps()).hasSize(nodes);
    }

    private static Graph random(long seed) {
        var random = new Random(seed);
        int size = 1 + random.nextInt(30);
        int most = 2 + random.nextInt(4);
        int[][] targets = new int[size][];
        Arrays.setAll(
                targets,
                object -> random.ints(random.nextInt(most), 0, size)
                        .map(target -> random.nextInt(10) == 0 ? ~target : target)
                        .toArray());
        return new Graph(targets, random.ints(1 + random.nextInt(3), 0, size).toArray());
    }

    private static long bytesFreed(Graph graph, int[] all, IntPredicate removed) {
        int[] left = distances(graph, removed);
        return IntStream.range(0, graph.size())
                .filter(object -> all[object] >= 0 && left[object] < 0)
                .mapToLong(graph::bytes)
                .sum();
    }

    /** By relaxing every edge as often as there are objects, or -1. */
    private static int[] distances(Graph graph, IntPredicate removed) {
        int[] distances = new int[graph.size()];
        Arrays.fill(distances, -1);
        IntStream.of(graph.rooted()).filter(removed.negate()).forEach(object -> distances[object] = 0);
        for (int round = 0; round < graph.size(); round++) {
            for (int object = 0; object < graph.size(); object++) {
                for (int target : distances[object] == round ? graph.targets()[object] : new int[0]) {
                    if (target >= 0 && distances[target] < 0 && !removed.test(target)) {
                        distances[target] = round + 1;
                    }
                }
            }
        }
        return distances;
    }
}
