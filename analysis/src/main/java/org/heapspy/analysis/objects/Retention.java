package org.heapspy.analysis.objects;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Space;
import org.heapspy.model.TileBytes;

/** What the dominators say of the tiles of one space: who holds their bytes, and how many are garbage. */
public final class Retention {
    /** What most of a tile's used bytes are. */
    public enum Liveness {
        LIVE,
        GARBAGE,
        FREE
    }

    private final TileBytes held;
    private final int garbage;

    /** The holders of one group count as one. */
    public Retention(HeapAnalysis heap, Space space, List<List<Holder>> groups) {
        ObjectGraph graph = heap.graph();
        Dominators tree = heap.dominators();
        garbage = groups.size();
        int others = garbage + 1;
        int free = others + 1;
        held = TileBytes.kept("holder-tiles", graph, space.id(), space.tiles(), free + 1, bytes -> {
            var named = new BitSet(graph.size());
            for (int group = 0; group < groups.size(); group++) {
                int kind = group;
                for (Holder holder : groups.get(group)) {
                    tree.visit(holder.object(), object -> {
                        named.set(object);
                        bytes.add(object, kind);
                    });
                }
            }
            ShortestPaths paths = heap.paths();
            for (int object = named.nextClearBit(0); object < graph.size(); object = named.nextClearBit(object + 1)) {
                bytes.add(object, paths.hasPath(object) ? others : groups.size());
            }
        });
    }

    /** The tiles of some objects, and of all that they retain. */
    public static BitSet tilesOf(HeapAnalysis heap, Space space, IntPredicate wanted) {
        var bytes = new TileBytes(heap.graph(), space.id(), space.tiles(), 1);
        Dominators tree = heap.dominators();
        IntStream.range(0, heap.graph().size())
                .filter(object -> wanted.test(object) && !heap.paths().hasPath(object))
                .forEach(object -> bytes.add(object, 0));
        tree.visit(ObjectGraph.NONE, new Dominators.Visitor() {
            private int within;

            @Override
            public void enter(int object) {
                within += wanted.test(object) ? 1 : 0;
                if (within > 0) {
                    bytes.add(object, 0);
                }
            }

            @Override
            public void leave(int object) {
                within -= wanted.test(object) ? 1 : 0;
            }
        });
        return IntStream.range(0, space.tiles())
                .filter(tile -> bytes.of(0)[tile] > 0)
                .collect(BitSet::new, BitSet::set, BitSet::or);
    }

    /** For each tile, the position of the group with the most bytes. After the groups come garbage, all other holders, and free. */
    public int[] mainHolders() {
        return held.mainKinds();
    }

    public int[] garbageBytes() {
        return held.of(garbage);
    }

    /** For each tile, the ordinal of its {@link Liveness}. */
    public int[] liveness() {
        int[] used = held.total();
        return IntStream.range(0, used.length)
                .map(tile -> livenessOf(used[tile], garbageBytes()[tile]).ordinal())
                .toArray();
    }

    private static Liveness livenessOf(int usedBytes, int garbageBytes) {
        if (usedBytes == 0) {
            return Liveness.FREE;
        }
        return 2L * garbageBytes > usedBytes ? Liveness.GARBAGE : Liveness.LIVE;
    }
}
