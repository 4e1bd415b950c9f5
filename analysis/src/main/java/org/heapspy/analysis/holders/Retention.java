package org.heapspy.analysis.holders;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.heapspy.analysis.objects.Dominators;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.Space;
import org.heapspy.model.TileBytes;

/** Who holds the bytes in the tiles of one space, and how many have no path. */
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
        Holders holders = Holders.of(heap);
        garbage = groups.size();
        int others = garbage + 1;
        int free = others + 1;
        int[] kinds = new int[holders.all().size() + 1];
        Arrays.fill(kinds, others);
        kinds[0] = garbage;
        IntStream.range(0, groups.size())
                .forEach(group ->
                        groups.get(group).forEach(holder -> kinds[holders.all().indexOf(holder) + 1] = group));
        held = TileBytes.kept(
                "holder-tiles",
                heap.graph(),
                space.id(),
                space.tiles(),
                free + 1,
                bytes -> bytes.addAll(object -> kinds[holders.positionOf(object) + 1]));
    }

    /** The tiles that have any of some objects. */
    public static BitSet tilesWith(HeapAnalysis heap, Space space, IntPredicate wanted) {
        var bytes = new TileBytes(heap.graph(), space.id(), space.tiles(), 2);
        bytes.addAll(object -> wanted.test(object) ? 0 : 1);
        return tilesWith(bytes.of(0));
    }

    /** The tiles of some objects, and of all that they retain. */
    public static BitSet tilesOf(HeapAnalysis heap, Space space, IntPredicate wanted) {
        var bytes = new TileBytes(heap.graph(), space.id(), space.tiles(), 1);
        Dominators tree = heap.dominators();
        IntStream.range(0, heap.graph().size())
                .filter(object -> wanted.test(object) && !heap.paths().hasPath(object))
                .forEach(object -> bytes.add(object, 0));
        tree.forEachRetainedBy(wanted, object -> bytes.add(object, 0));
        return tilesWith(bytes.of(0));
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

    private static BitSet tilesWith(int[] bytes) {
        return IntStream.range(0, bytes.length)
                .filter(tile -> bytes[tile] > 0)
                .collect(BitSet::new, BitSet::set, BitSet::or);
    }

    private static Liveness livenessOf(int usedBytes, int garbageBytes) {
        if (usedBytes == 0) {
            return Liveness.FREE;
        }
        return 2L * garbageBytes > usedBytes ? Liveness.GARBAGE : Liveness.LIVE;
    }
}
