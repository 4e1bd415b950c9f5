package org.heapspy.model;

import java.util.List;
import java.util.OptionalLong;

/** What a source says about a space: a row of tiles, and the streams that give each tile a value. */
public record SpaceLayout(
        int id,
        String name,
        String driverName,
        String tileTitle,
        String blockInfo,
        String unusedLabel,
        boolean main,
        List<StreamLayout> streams,
        TileNames tileNames) {

    /** The driver name of spaces that heapspy's readers make. Their info is one line on the picture's accuracy. */
    public static final String OUR_DRIVER = "heapspy";

    public SpaceLayout {
        streams = List.copyOf(streams);
    }

    public int tiles() {
        return tileNames.count();
    }

    public SpaceLayout withStreams(List<StreamLayout> newStreams) {
        return new SpaceLayout(id, name, driverName, tileTitle, blockInfo, unusedLabel, main, newStreams, tileNames);
    }

    public SpaceLayout withTileNames(TileNames names) {
        return new SpaceLayout(id, name, driverName, tileTitle, blockInfo, unusedLabel, main, streams, names);
    }

    /** The addresses that the tiles' names give, in the order of the tiles. */
    public List<Extent> extents() {
        return tileNames.ranges().stream()
                .map(range -> new Extent(id, range.firstTile(), range.start(), range.bytes(), range.tileBytes()))
                .toList();
    }

    public OptionalLong addressOf(int tile) {
        return tileNames.rangeOf(tile).stream()
                .mapToLong(extent -> extent.startOf(tile))
                .findFirst();
    }

    /** The tile's own name, or else its address range, computed from the names of earlier tiles. */
    public String nameOf(int tile) {
        String own = tileNames.get(tile);
        return own.isEmpty()
                ? tileNames
                        .rangeOf(tile)
                        .map(extent -> TileNames.addresses(extent.startOf(tile), extent.tileBytes()))
                        .orElse("")
                : own;
    }

    /** The position of the stream with this id, or -1. */
    public int positionOf(int streamId) {
        for (int position = 0; position < streams.size(); position++) {
            if (streams.get(position).id() == streamId) {
                return position;
            }
        }
        return -1;
    }
}
