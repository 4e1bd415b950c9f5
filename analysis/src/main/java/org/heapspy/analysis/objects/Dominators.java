package org.heapspy.analysis.objects;

import java.util.OptionalInt;
import java.util.function.DoubleConsumer;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.heapspy.column.Columns;
import org.heapspy.column.IntColumn;
import org.heapspy.column.LongColumn;
import org.heapspy.model.ObjectGraph;

/** The dominator tree. An object dominates those whose strongest paths all lead through it, and retains their bytes. */
public final class Dominators {
    private final ObjectGraph graph;

    /** The tree in preorder. Position 0 stands for all the roots together. */
    private final IntColumn order;

    /** By position: the position just after its subtree. */
    private final IntColumn ends;

    /** By position: the total bytes of the objects at earlier positions. */
    private final LongColumn bytesBefore;

    /** By object: its position, or 0 if it has no path. */
    private final IntColumn positions;

    /** {@code progress} receives the fraction done, from 0 to 1, and may cancel the work by throwing. */
    public Dominators(ObjectGraph graph, ShortestPaths paths, DoubleConsumer progress) {
        this.graph = graph;
        int size = paths.reached() + 1;
        Columns index = graph.store()
                .index(
                        "dominators",
                        columns -> new LengauerTarjan(
                                        graph,
                                        paths,
                                        columns.newInts("order", size),
                                        columns.newInts("ends", graph.size() + 1L),
                                        progress)
                                .writeTree());
        order = index.ints("order");
        ends = index.ints("ends");
        // These take little longer to compute than to read back, so they are not cached.
        bytesBefore = graph.store()
                .longs(size + 1L, LongColumn.Range.upTo(graph.classSizes().allBytes()));
        positions = graph.store().ints(graph.size());
        long bytes = 0;
        for (int position = 1; position < ends.get(0); position++) {
            int object = order.get(position);
            positions.set(object, position);
            bytes += graph.bytes(object);
            bytesBefore.set(position + 1, bytes);
        }
    }

    private boolean hasPath(int of) {
        return positions.get(of) != 0;
    }

    private long retainedAt(int position) {
        return bytesBefore.get(ends.get(position)) - bytesBefore.get(position);
    }

    /** The bytes of all objects that have a path, however weak. */
    public long reachableBytes() {
        return retainedAt(0);
    }

    /** Its own bytes and those that would be freed with it. What has no path retains nothing. */
    public long retainedBytes(int of) {
        return hasPath(of) ? retainedAt(positions.get(of)) : 0;
    }

    /** How many objects it retains, with itself. */
    public long retainedObjects(int of) {
        return hasPath(of) ? ends.get(positions.get(of)) - positions.get(of) : 0;
    }

    /** Those that it dominates directly. {@link ObjectGraph#NONE} gives the top of the tree. */
    public IntStream children(int of) {
        if (of != ObjectGraph.NONE && !hasPath(of)) {
            return IntStream.empty();
        }
        int above = of == ObjectGraph.NONE ? 0 : positions.get(of);
        return IntStream.iterate(above + 1, at -> at < ends.get(above), ends::get)
                .map(order::get);
    }

    /** Descends while the largest child retains most of its parent's bytes. For a linked list it gives the head. */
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

    /** Visits each wanted object that has a path, and every object that it retains, once. */
    public void forEachRetainedBy(IntPredicate wanted, IntConsumer action) {
        int until = 0;
        for (int position = 1; position < ends.get(0); position++) {
            if (position >= until && wanted.test(order.get(position))) {
                until = ends.get(position);
            }
            if (position < until) {
                action.accept(order.get(position));
            }
        }
    }

    /** What the objects of each group retain together. {@code groupOf} gives a number below {@code groups}, or -1. */
    public long[] retainedByGroup(int groups, IntUnaryOperator groupOf) {
        var sums = new GroupSums(groups);
        for (int position = 1, end = ends.get(0); position < end; position++) {
            sums.add(groupOf.applyAsInt(order.get(position)), position);
        }
        return sums.bytes;
    }

    /** The same for a few given objects, without a pass over the whole tree. */
    public long[] retainedByGroup(int groups, IntUnaryOperator groupOf, IntStream objects) {
        var sums = new GroupSums(groups);
        objects.filter(this::hasPath)
                .map(positions::get)
                .sorted()
                .forEach(position -> sums.add(groupOf.applyAsInt(order.get(position)), position));
        return sums.bytes;
    }

    /** Takes positions in order, and skips those that an earlier one of their group dominates. */
    private final class GroupSums {
        final long[] bytes;
        private final int[] countedUntil;

        GroupSums(int groups) {
            bytes = new long[groups];
            countedUntil = new int[groups];
        }

        void add(int group, int position) {
            if (group >= 0 && position >= countedUntil[group]) {
                countedUntil[group] = ends.get(position);
                bytes[group] += retainedAt(position);
            }
        }
    }

    /**
     * Up to {@code most} wanted objects, largest retained size first. Unreachable ones come last, and ties are in
     * address order.
     */
    public int[] largest(IntPredicate wanted, int most) {
        return largestOf(IntStream.range(0, graph.size()).filter(wanted), most);
    }

    public int[] largestOf(IntStream objects, int most) {
        return Largest.of(graph, objects, this::retainedBytes, most);
    }
}
