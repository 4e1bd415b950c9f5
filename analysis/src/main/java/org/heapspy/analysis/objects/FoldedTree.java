package org.heapspy.analysis.objects;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Readings;

/**
 * The dominator tree, with each long chain and each run of same-class children folded into one node. Nodes are numbered
 * when they are first requested.
 */
public final class FoldedTree {
    public static final int TOP = -1;

    /** Shorter chains and runs are easier to read unfolded. */
    private static final int LEAST_FOLDED = 8;

    public enum Kind {
        OBJECT,
        /** Objects of one class, each of which retains the next. */
        CHAIN,
        /** Children of one class. */
        RUN
    }

    /** {@code object} is the first of a chain, or the one of a run that retains most. */
    public record Node(
            Kind kind, int object, long count, long bytes, long retainedBytes, int parent, boolean hasChildren) {}

    private final HeapSnapshot heap;
    private final ObjectGraph graph;
    private final Dominators tree;
    private final int mostChildren;
    private final long leastFolded;
    private final List<Node> nodes = new ArrayList<>();
    private final Map<Integer, int[]> children = new HashMap<>();

    public FoldedTree(HeapAnalysis analysis, int mostChildren) {
        // Numbered objects come from a simulation and are few, so they are never folded.
        leastFolded = analysis.graph().size() > 0 && analysis.snapshot().number(0) != Readings.UNKNOWN
                ? Long.MAX_VALUE
                : LEAST_FOLDED;
        heap = analysis.snapshot();
        graph = analysis.graph();
        tree = analysis.dominators();
        this.mostChildren = mostChildren;
    }

    public synchronized Node node(int id) {
        return nodes.get(id);
    }

    /** Empty for a number that has not been given. */
    public synchronized OptionalInt objectOf(int id) {
        return id >= 0 && id < nodes.size() ? OptionalInt.of(nodes.get(id).object) : OptionalInt.empty();
    }

    /** A node's children, largest retained size first. This is the only slow method. */
    public IntStream children(int id) {
        synchronized (this) {
            if (children.containsKey(id)) {
                return IntStream.of(children.get(id));
            }
        }
        List<Node> found = fold(id);
        synchronized (this) {
            return IntStream.of(children.computeIfAbsent(id, key -> {
                nodes.addAll(found);
                return IntStream.range(nodes.size() - found.size(), nodes.size())
                        .toArray();
            }));
        }
    }

    private List<Node> fold(int id) {
        Map<Integer, Run> runs = new HashMap<>();
        if (id == TOP || node(id).kind != Kind.RUN) {
            objectsUnder(id)
                    .filter(object -> !heap.isClass(object))
                    .forEach(object -> runs.computeIfAbsent(graph.classOf(object), type -> new Run(object))
                            .add(object));
            runs.values().removeIf(run -> run.count < leastFolded);
        }
        int[] single = tree.largestOf(
                objectsUnder(id).filter(object -> heap.isClass(object) || !runs.containsKey(graph.classOf(object))),
                mostChildren);
        return Stream.concat(
                        IntStream.of(single).mapToObj(object -> nodeOf(object, id)),
                        runs.values().stream()
                                .map(run ->
                                        new Node(Kind.RUN, run.largest, run.count, run.bytes, run.retained, id, true)))
                .sorted(Comparator.comparingLong(node -> -node.retainedBytes))
                .limit(mostChildren)
                .toList();
    }

    private IntStream objectsUnder(int id) {
        if (id == TOP) {
            return tree.children(ObjectGraph.NONE);
        }
        Node node = node(id);
        return switch (node.kind) {
            case OBJECT -> tree.children(node.object);
            case CHAIN -> besideChain(node.object);
            case RUN ->
                objectsUnder(node.parent)
                        .filter(object -> graph.classOf(object) == graph.classOf(node.object) && !heap.isClass(object));
        };
    }

    private Node nodeOf(int object, int parent) {
        LongSummaryStatistics chain = chainFrom(object).mapToLong(graph::bytes).summaryStatistics();
        long retained = tree.retainedBytes(object);
        return chain.getCount() < leastFolded
                ? new Node(
                        Kind.OBJECT, object, 1, graph.bytes(object), retained, parent, retained > graph.bytes(object))
                : new Node(
                        Kind.CHAIN,
                        object,
                        chain.getCount(),
                        chain.getSum(),
                        retained,
                        parent,
                        retained > chain.getSum());
    }

    private IntStream chainFrom(int first) {
        return IntStream.iterate(first, object -> object != ObjectGraph.NONE, this::next);
    }

    private IntStream besideChain(int first) {
        return chainFrom(first).flatMap(object -> {
            int next = next(object);
            return tree.children(object).filter(child -> child != next);
        });
    }

    /** The object's only child of the same class, or {@link ObjectGraph#NONE}. */
    private int next(int object) {
        int[] alike = tree.children(object)
                .filter(child -> graph.classOf(child) == graph.classOf(object))
                .limit(2)
                .toArray();
        return alike.length == 1 ? alike[0] : ObjectGraph.NONE;
    }

    private final class Run {
        int largest;
        long count;
        long bytes;
        long retained;

        Run(int first) {
            largest = first;
        }

        void add(int object) {
            count++;
            bytes += graph.bytes(object);
            retained += tree.retainedBytes(object);
            largest = tree.retainedBytes(object) > tree.retainedBytes(largest) ? object : largest;
        }
    }
}
