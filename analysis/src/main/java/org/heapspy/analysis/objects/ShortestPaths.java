package org.heapspy.analysis.objects;

import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Root;

/** For each object, a shortest chain of strong references from a root. */
public final class ShortestPaths {
    private static final int UNREACHED = 0;

    /** {@code reference} is the one of the object before that leads to this one, or {@link ObjectGraph#NONE} for the first. */
    public record Step(int object, int reference) {}

    public record Path(Root root, List<Step> steps) {}

    private final ObjectGraph graph;
    private final List<Root> roots;

    /** The object before, plus 1; or, for the object of a root, the complement of that root's position. */
    private final IntBuffer before;

    /** {@code progress} hears how far it has come, from 0 to 1, and may stop it by throwing. */
    public ShortestPaths(ObjectGraph graph, DoubleConsumer progress) {
        this.graph = graph;
        roots = graph.roots();
        before = graph.arrays().ints(graph.size());
        IntBuffer queue = graph.arrays().ints(graph.size());
        int end = 0;
        int next = 0;
        // What is sure to be a root explains an object better than what may be one, however short that path is.
        for (boolean possible : new boolean[] {false, true}) {
            for (int root = 0; root < roots.size(); root++) {
                int object = roots.get(root).object();
                if (object != ObjectGraph.NONE
                        && before.get(object) == UNREACHED
                        && (roots.get(root).kind() == Root.Kind.POSSIBLE) == possible) {
                    before.put(object, ~root);
                    queue.put(end++, object);
                }
            }
            for (; next < end; next++) {
                if ((next & 0xffff) == 0) {
                    progress.accept((double) next / graph.size());
                }
                end = enqueueTargets(queue.get(next), queue, end);
            }
        }
    }

    public boolean isReachable(int object) {
        return before.get(object) != UNREACHED;
    }

    /** The object before this one on its path, or {@link ObjectGraph#NONE}. */
    public int parent(int object) {
        return Math.max(ObjectGraph.NONE, before.get(object) - 1);
    }

    /** Empty for garbage. */
    public Optional<Path> to(int object) {
        if (!isReachable(object)) {
            return Optional.empty();
        }
        Deque<Step> steps = new ArrayDeque<>();
        int at = object;
        for (; parent(at) != ObjectGraph.NONE; at = parent(at)) {
            steps.push(new Step(at, referenceTo(at)));
        }
        steps.push(new Step(at, ObjectGraph.NONE));
        return Optional.of(new Path(rootOf(at), List.copyOf(steps)));
    }

    /** Of an object that is reachable and has no parent. */
    public Root rootOf(int object) {
        return roots.get(~before.get(object));
    }

    /** The reference by which an object's parent leads to it. */
    public int referenceTo(int object) {
        int parent = parent(object);
        int reference = 0;
        while (graph.strongTarget(parent, reference) != object) {
            reference++;
        }
        return reference;
    }

    private int enqueueTargets(int object, IntBuffer queue, int queueEnd) {
        int end = queueEnd;
        for (int reference = 0, count = graph.references(object); reference < count; reference++) {
            int target = graph.strongTarget(object, reference);
            if (target != ObjectGraph.NONE && before.get(target) == UNREACHED) {
                before.put(target, object + 1);
                queue.put(end++, target);
            }
        }
        return end;
    }
}
