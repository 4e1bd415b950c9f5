package org.heapspy.model;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.column.Batches;

/** Adds up the bytes of objects in the tiles of one space, for each of a few kinds. */
public final class TileBytes {
    private final ObjectList objects;
    private final List<Extent> extents;
    private final long[] starts;
    private final int[][] bytes;

    // Caches the last tile, since most objects lie in the same tile as the previous object.
    private long tileStart;
    private long tileEnd;
    private int tile;

    public TileBytes(ObjectList objects, int spaceId, int tiles, int kinds) {
        this.objects = objects;
        extents = objects.extents().stream()
                .filter(extent -> extent.spaceId() == spaceId)
                .toList();
        starts = extents.stream().mapToLong(Extent::start).toArray();
        bytes = new int[kinds][tiles];
    }

    /** Runs {@code work} to compute the sums, unless an earlier command cached them under this name. */
    public static TileBytes kept(
            String name, ObjectList objects, int spaceId, int tiles, int kinds, Consumer<TileBytes> work) {
        var sums = new TileBytes(objects, spaceId, tiles, kinds);
        long[] flat = objects.store().figures(name + "-" + spaceId, () -> {
            work.accept(sums);
            return Stream.of(sums.bytes)
                    .flatMapToInt(IntStream::of)
                    .asLongStream()
                    .toArray();
        });
        for (int at = 0; at < flat.length; at++) {
            sums.bytes[at / tiles][at % tiles] = (int) flat[at];
        }
        return sums;
    }

    /** Bytes outside the space are skipped. */
    public void add(int object, int kind) {
        long address = objects.address(object);
        long end = address + objects.bytes(object);
        if (address >= tileStart && end <= tileEnd) {
            bytes[kind][tile] += (int) (end - address);
            return;
        }
        for (; address < end && findTile(address); address = tileEnd) {
            bytes[kind][tile] += (int) (Math.min(end, tileEnd) - address);
        }
    }

    /** Adds every object of the space. {@code kindOf} must be thread-safe. */
    public void addAll(IntUnaryOperator kindOf) {
        if (extents.isEmpty()) {
            return;
        }
        Extent last = extents.get(extents.size() - 1);
        int first = objects.firstFrom(starts[0]);
        List<TileBytes> parts =
                Batches.onEachCore(objects.firstFrom(last.start() + last.bytes()) - first, (from, to) -> {
                    var part = new TileBytes(objects, last.spaceId(), bytes[0].length, bytes.length);
                    for (int object = first + from; object < first + to; object++) {
                        part.add(object, kindOf.applyAsInt(object));
                    }
                    return part;
                });
        for (TileBytes part : parts) {
            for (int kind = 0; kind < bytes.length; kind++) {
                int[] sums = bytes[kind];
                int[] more = part.bytes[kind];
                Arrays.setAll(sums, at -> sums[at] + more[at]);
            }
        }
    }

    public int[] of(int kind) {
        return bytes[kind];
    }

    /** For each tile, the kind with the most bytes. Ties go to the last kind, so an empty tile gets that kind. */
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

        int found = Arrays.binarySearch(starts, address);
        Extent extent = found == -1 ? null : extents.get(found < 0 ? -found - 2 : found);
        if (extent == null || !extent.has(address) || extent.tileOf(address) >= bytes[0].length) {
            return false;
        }
        tile = extent.tileOf(address);
        tileStart = extent.startOf(tile);
        tileEnd = Math.min(tileStart + extent.tileBytes(), extent.start() + extent.bytes());
        return true;
    }
}
