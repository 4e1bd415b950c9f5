package org.heapspy.analysis.objects;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Root;
import org.heapspy.model.StackFrame;
import org.jspecify.annotations.Nullable;

/**
 * Why the instances of a class are alive: their shortest paths, merged where they lead through the same fields.
 *
 * @param routes the commonest first
 * @param sampled how many instances were followed
 * @param pathless how many of those have no path
 */
public record ClassPaths(List<Route> routes, long instances, long sampled, long pathless) {
    private static final int SAMPLE = 2000;
    private static final int MOST_STEPS = 5_000_000;

    /** The fields from a root on, each once however often a path goes through it, and how many sampled instances it leads to. */
    public record Route(Root root, List<IncomingReferences.Referrer> steps, long instances) {}

    /** A field of a class, any element of its arrays, or a static field of one class's object. */
    private record Field(int owner, boolean isStatic, int reference) {}

    private record Shape(Root.Kind kind, @Nullable StackFrame frame, List<Field> fields) {}

    public static ClassPaths of(HeapAnalysis analysis, IntPredicate wanted) {
        ObjectGraph graph = analysis.graph();
        ShortestPaths paths = analysis.paths();
        long instances = IntStream.range(0, graph.size()).filter(wanted).count();
        Map<Shape, Route> routes = new LinkedHashMap<>();
        long seen = 0;
        long sampled = 0;
        long pathless = 0;
        long steps = 0;
        for (int object = 0; object < graph.size() && steps < MOST_STEPS; object++) {
            if (!wanted.test(object) || seen++ * SAMPLE < sampled * instances) {
                continue;
            }
            sampled++;
            if (paths.hasPath(object)) {
                steps += follow(analysis, object, routes);
            } else {
                pathless++;
            }
        }
        return new ClassPaths(
                routes.values().stream()
                        .sorted(Comparator.comparingLong(route -> -route.instances))
                        .toList(),
                instances,
                sampled,
                pathless);
    }

    /** Tells how long the path is. */
    private static int follow(HeapAnalysis analysis, int object, Map<Shape, Route> routes) {
        ObjectGraph graph = analysis.graph();
        ShortestPaths paths = analysis.paths();
        Map<Field, IncomingReferences.Referrer> fields = new LinkedHashMap<>();
        int length = 0;
        int at = object;
        for (int parent; (parent = paths.parent(at)) != ObjectGraph.NONE; at = parent, length++) {
            int type = graph.classOf(parent);
            int reference = graph.className(type).endsWith("[]") ? ObjectGraph.NONE : paths.referenceTo(at);
            boolean isStatic = analysis.snapshot().isClass(parent);
            // A link of a list or a tree says nothing that its first does not.
            if (type != graph.classOf(at) || isStatic) {
                fields.putIfAbsent(
                        new Field(isStatic ? parent : type, isStatic, reference),
                        new IncomingReferences.Referrer(parent, reference));
            }
        }
        List<IncomingReferences.Referrer> steps = new ArrayList<>(fields.values());
        Collections.reverse(steps);
        Root root = paths.rootOf(at);
        routes.merge(
                new Shape(root.kind(), root.frame(), List.copyOf(fields.keySet())),
                new Route(root, steps, 1),
                (old, added) -> new Route(old.root, old.steps, old.instances + 1));
        return length;
    }
}
