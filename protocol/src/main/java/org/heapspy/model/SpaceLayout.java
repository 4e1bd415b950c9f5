package org.heapspy.model;

import java.util.List;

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

    /** The driver of a space that one of our readers made. Its info is one line on how far to trust the picture. */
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
