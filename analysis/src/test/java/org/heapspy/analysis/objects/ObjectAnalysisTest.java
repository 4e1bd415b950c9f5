package org.heapspy.analysis.objects;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.heapspy.column.ColumnStore;
import org.heapspy.model.GraphBuilder;
import org.heapspy.model.HeapClass;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.ObjectList;
import org.heapspy.model.Root;
import org.heapspy.model.Roots;
import org.heapspy.model.Strength;
import org.junit.jupiter.api.Test;

class ObjectAnalysisTest {
    /** A negative reference is one to its complement that is not strong. Its owner's number says how weak it is. */
    private record Heap(int[][] targets, int[] rooted) implements GraphBuilder.References {
        @Override
        public int count(int object) {
            return targets[object].length;
        }

        @Override
        public void write(int object, GraphBuilder.Slots slots) {
            IntStream.of(targets[object]).forEach(target -> slots.add(Math.max(target, ~target), target >= 0));
        }

        @Override
        public String name(int object, int reference, int count) {
            return "f" + reference;
        }

        @Override
        public Strength weakness(int object, int reference) {
            return Strength.values()[1 + object % 4];
        }

        HeapAnalysis analysed() {
            ColumnStore store = ColumnStore.JAVA_HEAP;
            int size = targets.length;
            var table = new ObjectList.Table(size, store.longs(size), store.ints(size), store.ints(size));
            for (int object = 0; object < size; object++) {
                table.addresses().set(object, 1000L * object);
                table.classes().set(object, object % 3);
                table.sizes().set(object, 16 + object % 7 * 8);
            }
            ObjectGraph graph = GraphBuilder.build(
                    new ObjectList(
                            table,
                            List.of(new HeapClass("A", 0), new HeapClass("A", 8), new HeapClass("B", 0)),
                            List.of(),
                            store),
                    this,
                    Roots.of(IntStream.of(rooted)
                            .mapToObj(object -> new Root(Root.Kind.VARIABLE, "r", null, object))
                            .toList()),
                    share -> {});
            return new HeapAnalysis(() -> graph);
        }

        /** By relaxing every edge that is strong enough as often as there are objects, or -1. */
        int[] distances(Strength weakest, int removed) {
            int[] distances = new int[targets.length];
            Arrays.fill(distances, -1);
            IntStream.of(rooted).filter(object -> object != removed).forEach(object -> distances[object] = 0);
            for (int round = 0; round < targets.length; round++) {
                for (int object = 0; object < targets.length; object++) {
                    for (int stored : distances[object] == round ? targets[object] : new int[0]) {
                        int target = Math.max(stored, ~stored);
                        if ((stored >= 0 || weakness(object, 0).compareTo(weakest) <= 0)
                                && distances[target] < 0
                                && target != removed) {
                            distances[target] = round + 1;
                        }
                    }
                }
            }
            return distances;
        }

        Strength strength(int object) {
            return Stream.of(Strength.values())
                    .filter(each -> each == Strength.NONE || distances(each, -1)[object] >= 0)
                    .findFirst()
                    .orElseThrow();
        }

        /** Whether every path to an object that is strongest at each of its steps leads through another. */
        BitSet dominatedBy(int removed, List<Strength> strengths) {
            var reached = new BitSet();
            IntStream.of(rooted).filter(object -> object != removed).forEach(reached::set);
            for (int round = 0; round < targets.length; round++) {
                reached.stream()
                        .boxed()
                        .toList()
                        .forEach(object -> IntStream.of(targets[object]).forEach(stored -> {
                            int target = Math.max(stored, ~stored);
                            Strength path = Collections.max(List.of(
                                    strengths.get(object), stored >= 0 ? Strength.STRONG : weakness(object, 0)));
                            if (target != removed && path != Strength.NONE && path == strengths.get(target)) {
                                reached.set(target);
                            }
                        }));
            }
            return IntStream.range(0, targets.length)
                    .filter(object -> strengths.get(object) != Strength.NONE && !reached.get(object))
                    .collect(BitSet::new, BitSet::set, BitSet::or);
        }
    }

    @Property(seed = "1", tries = 400)
    void dominatorsAndRetainedSizesAreThoseOfBruteForce(@ForAll long seed) {
        Heap heap = random(seed);
        HeapAnalysis analysis = heap.analysed();
        ObjectGraph graph = analysis.graph();
        Dominators dominators = analysis.dominators();
        List<Strength> strengths =
                IntStream.range(0, graph.size()).mapToObj(heap::strength).toList();
        List<BitSet> dominated = IntStream.range(0, graph.size())
                .mapToObj(object -> heap.dominatedBy(object, strengths))
                .toList();
        long[] retained = dominated.stream()
                .mapToLong(objects -> objects.stream().mapToLong(graph::bytes).sum())
                .toArray();

        IntStream.range(0, graph.size()).forEach(object -> {
            int nearest = IntStream.range(0, graph.size())
                    .filter(other -> other != object && dominated.get(other).get(object))
                    .boxed()
                    .min(Comparator.comparing(other -> retained[other]))
                    .orElse(ObjectGraph.NONE);
            var visited = new BitSet();
            dominators.forEachRetainedBy(each -> each == object, visited::set);

            assertThat(IntStream.range(ObjectGraph.NONE, graph.size())
                            .filter(above -> dominators.children(above).anyMatch(child -> child == object)))
                    .isEqualTo(strengths.get(object) == Strength.NONE ? List.of() : List.of(nearest));
            assertThat(visited).isEqualTo(dominated.get(object));
            assertThat(dominators.retainedBytes(object)).isEqualTo(retained[object]);
        });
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
                    .filter(ClassTotals.instancesOf(graph, type.type()::equals))
                    .forEach(object -> held.or(dominated.get(object)));
            assertThat(type.retainedBytes())
                    .isEqualTo(held.stream().mapToLong(graph::bytes).sum());
        }
    }

    @Property(seed = "2", tries = 400)
    void aPathIsAsStrongAsAnyAndAStrongOneIsAsShortAsAny(@ForAll long seed) {
        Heap heap = random(seed);
        HeapAnalysis analysis = heap.analysed();
        ObjectGraph graph = analysis.graph();
        int[] distances = heap.distances(Strength.STRONG, -1);
        Map<Strength, Long> bytes = new EnumMap<>(Strength.class);

        for (int object = 0; object < graph.size(); object++) {
            Strength strength = heap.strength(object);
            List<ShortestPaths.Step> steps =
                    analysis.paths().to(object).map(ShortestPaths.Path::steps).orElse(List.of());
            bytes.merge(strength, graph.bytes(object), Long::sum);

            assertThat(analysis.paths().strength(object)).isEqualTo(strength);
            assertThat(steps.isEmpty()).isEqualTo(strength == Strength.NONE);
            assertThat(strength == Strength.STRONG ? steps.size() - 1 : -1).isEqualTo(distances[object]);
            for (int step = 1; step < steps.size(); step++) {
                int from = steps.get(step - 1).object();
                assertThat(graph.target(from, steps.get(step).reference()))
                        .isEqualTo(steps.get(step).object());
                assertThat(graph.strength(from, steps.get(step).reference())).isLessThanOrEqualTo(strength);
            }
        }
        assertThat(analysis.totals().bytesByStrength()).containsAllEntriesOf(bytes);
    }

    @Property(seed = "3", tries = 100)
    void incomingReferencesAreAllThatAScanFinds(@ForAll long seed) {
        HeapAnalysis analysis = random(seed).analysed();
        ObjectGraph graph = analysis.graph();

        IntStream.range(0, graph.size())
                .forEach(object -> assertThat(analysis.incoming().of(object, 1000))
                        .hasSize((int) analysis.incoming().count(object))
                        .isEqualTo(IntStream.range(0, graph.size())
                                .boxed()
                                .flatMap(owner -> IntStream.range(0, graph.references(owner))
                                        .filter(reference -> graph.target(owner, reference) == object)
                                        .mapToObj(reference -> new IncomingReferences.Referrer(owner, reference)))
                                .toList()));
    }

    @Test
    void aChainOfAMillionWhoseItemsAreAlsoInAnArrayNeedsNoStack() {
        int nodes = 500_000;
        int[][] targets = new int[2 * nodes + 1][0];
        Arrays.setAll(
                targets,
                object -> object < nodes ? new int[] {Math.min(nodes - 1, object + 1), nodes + object} : new int[0]);
        targets[2 * nodes] = IntStream.range(nodes, 2 * nodes).toArray();

        HeapAnalysis analysis = new Heap(targets, new int[] {0, 2 * nodes}).analysed();

        assertThat(analysis.dominators().retainedBytes(0))
                .isEqualTo(IntStream.range(0, nodes)
                        .mapToLong(analysis.graph()::bytes)
                        .sum());
        assertThat(analysis.paths().to(nodes - 1).orElseThrow().steps()).hasSize(nodes);
    }

    private static Heap random(long seed) {
        var random = new Random(seed);
        int size = 1 + random.nextInt(30);
        int most = 2 + random.nextInt(4);
        int weakEvery = 2 + random.nextInt(10);
        int[][] targets = new int[size][];
        Arrays.setAll(
                targets,
                object -> random.ints(random.nextInt(most), 0, size)
                        .map(target -> random.nextInt(weakEvery) == 0 ? ~target : target)
                        .toArray());
        return new Heap(targets, random.ints(1 + random.nextInt(3), 0, size).toArray());
    }
}
