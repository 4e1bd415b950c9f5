package org.heapspy.model;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Adds up the bytes of objects in the tiles of one space, for each of a few kinds. */
public final class TileBytes {
    private final ObjectGraph graph;
    private final List<ObjectGraph.Extent> extents;
    private final long[] starts;
    private final int[][] bytes;

    // Most objects lie in the tile of the one before.
    private long tileStart;
    private long tileEnd;
    private int tile;

    public TileBytes(ObjectGraph graph, int spaceId, int tiles, int kinds) {
        this.graph = graph;
        extents = graph.extents().stream()
                .filter(extent -> extent.spaceId() == spaceId)
                .toList();
        starts = extents.stream().mapToLong(ObjectGraph.Extent::start).toArray();
        bytes = new int[kinds][tiles];
    }

    /** What lies outside the space is passed over. */
    public void add(int object, int kind) {
        long address = graph.address(object);
        for (long end = address + graph.bytes(object); address < end && findTile(address); address = tileEnd) {
            bytes[kind][tile] += (int) (Math.min(end, tileEnd) - address);
        }
    }

    /** Every object of the space. */
    public void addAll(IntUnaryOperator kindOf) {
        if (!extents.isEmpty()) {
            ObjectGraph.Extent last = extents.get(extents.size() - 1);
            for (int object = graph.firstFrom(starts[0]), end = graph.firstFrom(last.start() + last.bytes());
                    object < end;
                    object++) {
                add(object, kindOf.applyAsInt(object));
            }
        }
    }

    public int[] of(int kind) {
        return bytes[kind];
    }

    /** For each tile, the kind with the most bytes in it. Of equals it is the last, which so stands for an empty tile. */
    public int[] mainKinds() {
        return IntStream.range(0, bytes[0].length)
                .map(at -> IntStream.range(0, bytes.length)
                        .reduce((best, kind) -> bytes[kind][at] >= bytes[best][at] ? kind : best)
                        .orElseThrow())
                .toArray();
    }

    public int[] total() {
        return IntStream.range(0, bytes[0].length)
                .map(at -> Stream.of(bytes).mapToInt(kind -> kind[at]).sum())
                .toArray();
    }

    private boolean findTile(long address) {
        if (address >= tileStart && address < tileEnd) {
            return true;
        }
        int found = Arrays.binarySearch(starts, address);
        ObjectGraph.Extent extent = found == -1 ? null : extents.get(found < 0 ? -found - 2 : found);
        if (extent == null || !extent.has(address) || extent.tileOf(address) >= bytes[0].length) {
            return false;
        }
        tile = extent.tileOf(address);
        tileStart = extent.startOf(tile);
        tileEnd = Math.min(tileStart + extent.tileBytes(), extent.start() + extent.bytes());
        return true;
    }
}
