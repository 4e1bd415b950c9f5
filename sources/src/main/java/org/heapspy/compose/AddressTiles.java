package org.heapspy.compose;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.heapspy.model.ControlBits;
import org.heapspy.model.ObjectGraph;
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

    /** It reads only the graph's addresses and sizes. */
    public static List<ObjectGraph.Extent> extentsOf(ObjectGraph graph) throws UnsupportedInputException {
        long used = 0;
        for (int object = 0; object < graph.size(); object++) {
            used += graph.bytes(object);
        }
        for (long tileBytes = Layouts.tileFor(used, USUAL_TILES); tileBytes <= Layouts.LARGEST_TILE; tileBytes *= 2) {
            List<ObjectGraph.Extent> extents = extentsOf(graph, tileBytes);
            if (tilesIn(extents) <= MOST_TILES) {
                return extents;
            }
        }
        throw new UnsupportedInputException("has objects that lie too far apart for their ids to be addresses.");
    }

    public static Space spaceOf(ObjectGraph graph, MainClasses classes, String info) {
        List<ObjectGraph.Extent> extents = graph.extents();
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

    /** It gives up once there are too many tiles. */
    private static List<ObjectGraph.Extent> extentsOf(ObjectGraph graph, long tileBytes) {
        List<ObjectGraph.Extent> extents = new ArrayList<>();
        for (int object = 0; object < graph.size() && tilesIn(extents) <= MOST_TILES; ) {
            long start = graph.address(object) & -tileBytes;
            long end = start;
            for (; object < graph.size() && graph.address(object) - end <= LONGEST_GAP * tileBytes; object++) {
                end = graph.address(object) + graph.bytes(object);
            }
            extents.add(new ObjectGraph.Extent(
                    0, tilesIn(extents), start, (end - start + tileBytes - 1) & -tileBytes, tileBytes));
        }
        return extents;
    }

    private static int tilesIn(List<ObjectGraph.Extent> extents) {
        if (extents.isEmpty()) {
            return 0;
        }
        ObjectGraph.Extent last = extents.get(extents.size() - 1);
        return (int) Math.min(Integer.MAX_VALUE, last.firstTile() + last.bytes() / last.tileBytes());
    }
}
