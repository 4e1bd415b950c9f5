package org.heapspy.analysis.objects;

import java.util.Arrays;
import java.util.OptionalInt;
import java.util.function.DoubleConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.heapspy.column.Batches;
import org.heapspy.column.Columns;
import org.heapspy.column.IntColumn;
import org.heapspy.column.LongColumn;
import org.heapspy.model.ObjectGraph;
import org.jspecify.annotations.Nullable;

/** The dominator tree. An object dominates those whose strongest paths all lead through it, and retains their bytes. */
public final class Dominators {
    private final ObjectGraph graph;
    private final IntColumn number;
    private final IntColumn object;
    private final IntColumn dominator;
    private final LongColumn retained;
    private final IntColumn firstChild;
    private final IntColumn nextSibling;
    private @Nullable IntColumn descendants;

    /** {@code progress} hears how far it has come, from 0 to 1, and may stop it by throwing. */
    public Dominators(ObjectGraph graph, ShortestPaths paths, DoubleConsumer progress) {
        this.graph = graph;
        Columns index = graph.store()
                .index(
                        "dominators",
                        columns -> addTree(graph, new LengauerTarjan(graph, paths, columns, progress), columns));
        number = index.ints("number");
        object = index.ints("object");
        dominator = index.ints("dominator");
        retained = index.longs("retained");
        firstChild = index.ints("first-child");
        nextSibling = index.ints("next-sibling");
    }

    private static void addTree(ObjectGraph graph, LengauerTarjan search, Columns columns) {
        int count = search.reachable();
        LongColumn retained = columns.newLongs("retained", count + 1);
        IntColumn firstChild = columns.newInts("first-child", count + 1);
        IntColumn nextSibling = columns.newInts("next-sibling", count + 1);
        Batches.inParallel(count, (from, to) -> {
            for (int at = from + 1; at <= to; at++) {
                retained.set(at, graph.bytes(search.object.get(at)));
            }
        });
        for (int at = count; at > 0; at--) {
            int above = search.dominator.get(at);
            retained.set(above, retained.get(above) + retained.get(at));
            nextSibling.set(at, firstChild.get(above));
            firstChild.set(above, at);
        }
    }

    /** Hears of objects in the order of the tree. */
    public interface Visitor {
        void enter(int object);

        default void leave(int object) {}
    }

    private boolean hasPath(int of) {
        return number.get(of) != 0;
    }

    /** Of all that has a path, however weak. */
    public long reachableBytes() {
        return retained.get(0);
    }

    /** Its own bytes and those that would be freed with it. What has no path retains nothing. */
    public long retainedBytes(int of) {
        return hasPath(of) ? retained.get(number.get(of)) : 0;
    }

    /** How many objects it retains, with itself. The first call counts for all. */
    public long retainedObjects(int of) {
        return hasPath(of) ? descendants().get(number.get(of)) + 1L : 0;
    }

    private synchronized IntColumn descendants() {
        if (descendants == null) {
            descendants = graph.store().ints(retained.size());
            for (int at = (int) retained.size() - 1; at > 0; at--) {
                descendants.set(dominator.get(at), descendants.get(dominator.get(at)) + descendants.get(at) + 1);
            }
        }
        return descendants;
    }

    /** Those that it dominates directly. {@link ObjectGraph#NONE} gives the top of the tree. */
    public IntStream children(int of) {
        int first = of != ObjectGraph.NONE && !hasPath(of)
                ? 0
                : firstChild.get(of == ObjectGraph.NONE ? 0 : number.get(of));
        return IntStream.iterate(first, at -> at != 0, nextSibling::get).map(object::get);
    }

    /** The deepest object that retains most of what the one above it does. Of a linked list, it is the head. */
    public OptionalInt accumulationPoint() {
        int found = ObjectGraph.NONE;
        for (int at = ObjectGraph.NONE; ; ) {
            int[] largest = largestOf(children(at), 1);
            if (largest.length == 0 || (at != ObjectGraph.NONE && 2 * retainedBytes(largest[0]) <= retainedBytes(at))) {
                return IntStream.of(found)
                        .filter(object -> object != ObjectGraph.NONE)
                        .findFirst();
            }
            found = at != ObjectGraph.NONE && graph.classOf(at) == graph.classOf(largest[0]) ? found : largest[0];
            at = largest[0];
        }
    }

    /** Visits an object and all that it retains or, for {@link ObjectGraph#NONE}, all that has a path. */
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

    /** What the objects of each group retain together. {@code groupOf} gives a number below {@code groups}, or -1. */
    public long[] retainedByGroup(int groups, IntUnaryOperator groupOf) {
        long[] sums = new long[groups + 1];
        int[] within = new int[groups + 1];
        visit(ObjectGraph.NONE, new Visitor() {
            @Override
            public void enter(int each) {
                int group = groupOf.applyAsInt(each) + 1;
                sums[group] += within[group]++ == 0 ? retainedBytes(each) : 0;
            }

            @Override
            public void leave(int each) {
                within[groupOf.applyAsInt(each) + 1]--;
            }
        });
        return Arrays.copyOfRange(sums, 1, sums.length);
    }

    /** Up to so many of the wanted objects: those that retain most first, and then those with no path, each in address order where equal. */
    public int[] largest(IntPredicate wanted, int most) {
        return largestOf(IntStream.range(0, graph.size()).filter(wanted), most);
    }

    public int[] largestOf(IntStream objects, int most) {
        return Largest.of(graph, objects, this::retainedBytes, most);
    }
}
