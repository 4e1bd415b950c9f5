package org.heapspy.analysis.objects;

import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.function.DoubleConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.heapspy.model.ObjectGraph;

/** The dominator tree. An object dominates those that every strong path from a root reaches through it, and retains their bytes. */
public final class Dominators {
    private final ObjectGraph graph;
    private final IntBuffer number;
    private final IntBuffer object;
    private final IntBuffer dominator;
    private final LongBuffer retained;
    private final IntBuffer firstChild;
    private final IntBuffer nextSibling;
    private final int reachable;

    /** {@code progress} hears how far it has come, from 0 to 1, and may stop it by throwing. */
    public Dominators(ObjectGraph graph, DoubleConsumer progress) {
        this.graph = graph;
        var search = new LengauerTarjan(graph, progress);
        number = search.number;
        object = search.object;
        dominator = search.dominator;
        reachable = search.reachable();
        retained = graph.arrays().longs(reachable + 1);
        firstChild = graph.arrays().ints(reachable + 1);
        nextSibling = graph.arrays().ints(reachable + 1);
        for (int at = reachable; at > 0; at--) {
            int above = dominator.get(at);
            long bytes = retained.get(at) + graph.bytes(object.get(at));
            retained.put(at, bytes);
            retained.put(above, retained.get(above) + bytes);
            nextSibling.put(at, firstChild.get(above));
            firstChild.put(above, at);
        }
    }

    /** Hears of objects in the order of the tree. */
    public interface Visitor {
        void enter(int object);

        default void leave(int object) {}
    }

    public boolean isReachable(int of) {
        return number.get(of) != 0;
    }

    public long reachableBytes() {
        return retained.get(0);
    }

    /** Its own bytes and those that would be freed with it. Garbage retains nothing. */
    public long retainedBytes(int of) {
        return isReachable(of) ? retained.get(number.get(of)) : 0;
    }

    /** Those that it dominates directly. {@link ObjectGraph#NONE} gives the top of the tree. */
    public IntStream children(int of) {
        int first = of != ObjectGraph.NONE && !isReachable(of)
                ? 0
                : firstChild.get(of == ObjectGraph.NONE ? 0 : number.get(of));
        return IntStream.iterate(first, at -> at != 0, nextSibling::get).map(object::get);
    }

    /** Visits an object and all that it retains or, for {@link ObjectGraph#NONE}, all that is reachable. */
    public void visit(int from, Visitor visitor) {
        int top = from == ObjectGraph.NONE ? 0 : number.get(from);
        if (top == 0 && from != ObjectGraph.NONE) {
            return;
        }
        boolean descending = true;
        for (int at = top; ; ) {
            if (descending && at != 0) {
                visitor.enter(object.get(at));
            }
            if (descending && firstChild.get(at) != 0) {
                at = firstChild.get(at);
                continue;
            } else if (at != 0) {
                visitor.leave(object.get(at));
            }
            if (at == top) {
                return;
            }
            descending = nextSibling.get(at) != 0;
            at = descending ? nextSibling.get(at) : dominator.get(at);
        }
    }

    /** Up to so many of the wanted objects: those that retain most first, and then garbage, each in address order where equal. */
    public int[] largest(IntPredicate wanted, int most) {
        return largestOf(IntStream.range(0, graph.size()).filter(wanted), most);
    }

    public int[] largestOf(IntStream objects, int most) {
        return Largest.of(graph, objects, this::retainedBytes, most);
    }
}
