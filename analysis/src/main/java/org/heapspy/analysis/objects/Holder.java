package org.heapspy.analysis.objects;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Root;

/**
 * A place where retained memory piles up.
 *
 * @param object the one under which it does
 * @param field the nearest static field on the path to it, as in {@code Shop.SESSIONS}, or empty
 * @param root where that path starts
 * @param piledClass the class of the objects that it holds directly and that retain most together, or empty
 */
public record Holder(
        int object,
        String className,
        long address,
        long retainedBytes,
        String field,
        Root root,
        String piledClass,
        long piledObjects) {
    /** More would not be told apart by colour. */
    private static final int MOST = 7;

    /** Less than this share of the heap is not worth a name. */
    private static final double SIGNIFICANT = 0.01;

    /** An object whose few large parts come to this share of it only passes them on. */
    private static final double PASSED_ON = 0.6;

    private static final int FEW = 8;
    private static final int MOST_STEPS = 10_000;

    /** Those that retain most first. None retains another. */
    public static List<Holder> of(HeapAnalysis analysis) {
        long[] found = analysis.graph()
                .store()
                .figures(
                        "holders",
                        () -> IntStream.of(find(analysis))
                                .boxed()
                                .flatMapToLong(object -> pileUnder(analysis, object))
                                .toArray());
        return IntStream.iterate(0, at -> at < found.length, at -> at + 3)
                .mapToObj(at -> describe(analysis, (int) found[at], (int) found[at + 1], found[at + 2]))
                .toList();
    }

    /** The object, the class of its children that retain most together, and their count. */
    private static LongStream pileUnder(HeapAnalysis analysis, int object) {
        ObjectGraph graph = analysis.graph();
        Dominators tree = analysis.dominators();
        long[] bytes = new long[graph.classes().size()];
        long[] counts = new long[graph.classes().size()];
        tree.children(object).forEach(child -> {
            bytes[graph.classOf(child)] += tree.retainedBytes(child);
            counts[graph.classOf(child)]++;
        });
        int piled = IntStream.range(0, bytes.length)
                .reduce((best, type) -> bytes[type] > bytes[best] ? type : best)
                .orElseThrow();
        return LongStream.of(object, piled, counts[piled]);
    }

    private static int[] find(HeapAnalysis analysis) {
        Dominators tree = analysis.dominators();
        ObjectGraph graph = analysis.graph();
        double least = SIGNIFICANT * tree.reachableBytes();
        IntFunction<List<Integer>> largeParts = object -> tree.children(object)
                .filter(child -> tree.retainedBytes(child) >= least)
                .boxed()
                .toList();
        Deque<Integer> open = new ArrayDeque<>(largeParts.apply(ObjectGraph.NONE));
        List<Integer> found = new ArrayList<>();
        for (int steps = 0; !open.isEmpty(); steps++) {
            int object = open.pop();
            List<Integer> parts = largeParts.apply(object);
            boolean isChain = parts.size() == 1
                    && graph.classOf(parts.get(0)) == graph.classOf(object)
                    && !analysis.snapshot().isClass(object);
            boolean passesOn =
                    parts.stream().mapToLong(tree::retainedBytes).sum() >= PASSED_ON * tree.retainedBytes(object);
            if (passesOn
                    && !isChain
                    && (parts.size() <= FEW || analysis.snapshot().isClass(object))
                    && steps < MOST_STEPS) {
                open.addAll(parts);
            } else {
                found.add(object);
            }
        }
        return tree.largestOf(found.stream().mapToInt(object -> object), MOST);
    }

    private static Holder describe(HeapAnalysis analysis, int object, int piled, long piledObjects) {
        ObjectGraph graph = analysis.graph();
        Dominators tree = analysis.dominators();
        ShortestPaths paths = analysis.paths();
        String field = analysis.snapshot().isClass(object) ? analysis.snapshot().name(object) + ".class" : "";
        int top = object;
        for (; paths.parent(top) != ObjectGraph.NONE; top = paths.parent(top)) {
            if (field.isEmpty() && analysis.snapshot().isClass(paths.parent(top))) {
                String name = graph.referenceName(paths.parent(top), paths.referenceTo(top));
                // A class's links, as to its loader, are no fields of the program.
                field = name.startsWith("<") ? "" : analysis.snapshot().name(paths.parent(top)) + "." + name;
            }
        }
        return new Holder(
                object,
                graph.className(graph.classOf(object)),
                graph.address(object),
                tree.retainedBytes(object),
                field,
                paths.rootOf(top),
                piledObjects == 0 ? "" : graph.className(piled),
                piledObjects);
    }
}
