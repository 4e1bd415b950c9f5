package org.heapspy.analysis.holders;

import java.util.function.DoubleConsumer;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.column.Batches;
import org.heapspy.column.IntColumn;
import org.heapspy.model.ObjectGraph;

/** Adds every reachable object to a path tree. It works in search order, in which parents are adjacent in memory. */
final class TreeBuilder {
    /** An object that holds less gets no detailed nodes, which keeps the tree small. */
    private static final int LEAST_DETAILED_BYTES = 4096;

    private final ObjectGraph graph;
    private final ShortestPaths paths;
    private final PathTree tree;
    private final DirectBuffers buffers;
    private final IntColumn parents;
    /** By object: its node's id plus 1. Until that is written, it holds the class at each position, to save memory. */
    private final IntColumn nodes;

    /**
     * By position: first the bytes at and below the object, capped at {@link #LEAST_DETAILED_BYTES}, and later its
     * node.
     */
    private final IntColumn work;

    TreeBuilder(HeapAnalysis heap, PathTree tree, IntColumn nodes) {
        this.nodes = nodes;
        this.tree = tree;
        graph = heap.graph();
        paths = heap.paths();
        buffers = DirectBuffers.of(heap);
        parents = paths.takeParentPositions(share -> {});

        work = graph.store().ints(paths.reached());
    }

    void addAll(DoubleConsumer progress) {
        Batches.inParallel(paths.reached(), this::gather);
        for (int position = paths.reached() - 1; position >= 0; position--) {
            int parent = parents.get(position) - 1;
            if (parent >= 0) {
                work.set(parent, Math.min(LEAST_DETAILED_BYTES, work.get(parent) + work.get(position)));
            }
        }
        for (int position = 0; position < paths.reached(); position++) {
            if ((position & 0xfffff) == 0) {
                progress.accept((double) position / paths.reached());
            }
            work.set(position, nodeAt(position));
        }
        for (int position = 0; position < paths.reached(); position++) {
            nodes.set(position, 0);
        }
        Batches.inParallel(paths.reached(), (from, to) -> {
            for (int position = from; position < to; position++) {
                nodes.set(paths.inOrder(position), work.get(position) + 1);
            }
        });
    }

    private void gather(int from, int to) {
        for (int position = from; position < to; position++) {
            int object = paths.inOrder(position);
            int type = graph.classOf(object);
            nodes.set(position, type);
            work.set(
                    position,
                    buffers.isBufferClass(type)
                            ? LEAST_DETAILED_BYTES
                            : (int) Math.min(LEAST_DETAILED_BYTES, graph.bytes(object)));
        }
    }

    private int nodeAt(int position) {
        int parent = parents.get(position) - 1;
        int object = paths.inOrder(position);
        if (parent < 0) {
            return tree.add(object, ObjectGraph.NONE, null, true).id;
        }
        PathTree.Node above = tree.nodes.get(work.get(parent));
        boolean isDetailed = work.get(position) == LEAST_DETAILED_BYTES;
        PathTree.Node node = tree.addPlain(object, nodes.get(position), nodes.get(parent), above, isDetailed);
        return (node != null ? node : tree.add(object, paths.inOrder(parent), above, isDetailed)).id;
    }
}
