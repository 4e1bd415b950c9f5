package org.heapspy.compose;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.heapspy.model.ControlBits;
import org.heapspy.model.Extent;
import org.heapspy.model.ObjectList;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.model.TileBytes;
import org.heapspy.model.TileNames;
import org.heapspy.reading.UnsupportedInputException;

/** Lays out objects as the tiles of one space, by address and with long gaps closed up. */
public final class AddressTiles {
    public static final RunTraits.OpeningView OPENING_VIEW = new RunTraits.OpeningView("Class", "Used");

    private static final int USUAL_TILES = 4096;
    private static final int MOST_TILES = 4 * USUAL_TILES;
    private static final int LONGEST_GAP = 16;

    private AddressTiles() {}

    public static List<Extent> extentsOf(ObjectList objects) throws UnsupportedInputException {
        long[] flat = objects.store()
                .figures(
                        "extents",
                        () -> LongStream.iterate(
                                        Layouts.tileFor(objects.classSizes().allBytes(), USUAL_TILES),
                                        tileBytes -> tileBytes <= Layouts.LARGEST_TILE,
                                        tileBytes -> 2 * tileBytes)
                                .mapToObj(tileBytes -> extentsOf(objects, tileBytes))
                                .filter(extents -> tilesIn(extents) <= MOST_TILES)
                                .limit(1)
                                .flatMap(List::stream)
                                .flatMapToLong(extent -> LongStream.of(
                                        extent.firstTile(), extent.start(), extent.bytes(), extent.tileBytes()))
                                .toArray());
        if (flat.length == 0) {
            throw new UnsupportedInputException("has objects that lie too far apart for their ids to be addresses.");
        }
        return IntStream.iterate(0, at -> at < flat.length, at -> at + 4)
                .mapToObj(at -> new Extent(0, (int) flat[at], flat[at + 1], flat[at + 2], flat[at + 3]))
                .toList();
    }

    public static Space spaceOf(ObjectList objects, MainClasses classes, String info) {
        List<Extent> extents = objects.extents();
        int tiles = tilesIn(extents);
        TileBytes bytes = classes.bytesIn(0, tiles);
        StreamLayout ofClasses = classes.stream(1);
        int tileBytes = (int) extents.get(0).tileBytes();
        long[] starts = extents.stream()
                .flatMapToLong(extent ->
                        LongStream.range(0, extent.bytes() / tileBytes).map(tile -> extent.start() + tile * tileBytes))
                .toArray();
        SpaceLayout layout = Layouts.space(
                0,
                true,
                "Heap",
                "Tile",
                tileBytes,
                TileNames.of(tiles, tile -> TileNames.addresses(starts[tile], tileBytes)),
                List.of(Layouts.used(tileBytes), ofClasses));
        byte[] control = Space.blank(layout).control().clone();
        extents.stream()
                .skip(1)
                .forEach(extent -> control[extent.firstTile()] = ControlBits.USED | ControlBits.SEPARATOR);
        int[] used = bytes.total();
        return new Space(
                layout,
                info,
                control,
                List.of(
                        new StreamData(
                                used,
                                new long[] {IntStream.of(used).asLongStream().sum()}),
                        Layouts.counted(
                                bytes.mainKinds(),
                                control,
                                ofClasses.enumNames().size())));
    }

    /** Stops early once there are more than {@link #MOST_TILES} tiles. */
    private static List<Extent> extentsOf(ObjectList objects, long tileBytes) {
        List<Extent> extents = new ArrayList<>();
        for (int object = 0; object < objects.size() && tilesIn(extents) <= MOST_TILES; ) {
            long start = objects.address(object) & -tileBytes;
            long end = start;
            // Objects do not overlap, so the last object that starts within the gap also ends last.
            for (int next; (next = objects.firstFrom(end + LONGEST_GAP * tileBytes + 1)) > object; object = next) {
                end = objects.address(next - 1) + objects.bytes(next - 1);
            }
            extents.add(new Extent(0, tilesIn(extents), start, (end - start + tileBytes - 1) & -tileBytes, tileBytes));
        }
        return extents;
    }

    private static int tilesIn(List<Extent> extents) {
        if (extents.isEmpty()) {
            return 0;
        }
        Extent last = extents.get(extents.size() - 1);
        return (int) Math.min(Integer.MAX_VALUE, last.firstTile() + last.bytes() / last.tileBytes());
    }
}
