package org.heapspy.compose;

import java.util.List;
import org.heapspy.model.Bytes;
import org.heapspy.model.ControlBits;
import org.heapspy.model.DataType;
import org.heapspy.model.PaintStyle;
import org.heapspy.model.Presentation;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.model.TileNames;

/** The streams and spaces that our own readers describe. */
public final class Layouts {
    /** A tile's value is an int. */
    public static final int LARGEST_TILE = 1 << 30;

    private static final int USED_COLOUR = 0x3d8bfd;

    private Layouts() {}

    /** Each space's first stream, so that the user's choice of stream stays valid when a space's layout changes. */
    public static StreamLayout used(int tileBytes) {
        return bytes(0, "Used", tileBytes, USED_COLOUR);
    }

    public static StreamLayout bytes(int id, String name, int tileBytes, int rgb) {
        return share(id, name, tileBytes, " bytes", rgb);
    }

    public static StreamLayout share(int id, String name, int max, String unit, int rgb) {
        return amounts(id, name, max, unit, Presentation.PERCENT, rgb);
    }

    public static StreamLayout number(int id, String name, int max, int rgb) {
        return amounts(id, name, max, "", Presentation.PLAIN, rgb);
    }

    public static StreamLayout kinds(int id, String name, List<String> names) {
        return new StreamLayout(
                id,
                DataType.BYTE,
                name,
                0,
                names.size() - 1,
                0,
                0,
                name + ": ",
                "",
                Presentation.ENUM,
                PaintStyle.PLAIN,
                0,
                USED_COLOUR,
                names);
    }

    /** Tiles are named by their addresses unless {@code start} is negative. */
    public static SpaceLayout space(
            int id, String name, String tileTitle, int tiles, long start, long tileBytes, List<StreamLayout> streams) {
        TileNames names = start < 0
                ? TileNames.blank(tiles)
                : TileNames.of(tiles, tile -> TileNames.addresses(start + tile * tileBytes, tileBytes));
        return space(id, id == 0, name, tileTitle, tileBytes, names, streams);
    }

    public static SpaceLayout space(
            int id,
            boolean main,
            String name,
            String tileTitle,
            long tileBytes,
            TileNames names,
            List<StreamLayout> streams) {
        return new SpaceLayout(
                id,
                name,
                SpaceLayout.OUR_DRIVER,
                tileTitle + " ",
                "Size: " + Bytes.text(tileBytes) + "\n",
                "Uncommitted",
                main,
                streams,
                names);
    }

    /** The tile size, a power of two, at which {@code bytes} need at most {@code tiles} tiles. */
    public static int tileFor(long bytes, int tiles) {
        return (int) Math.min(LARGEST_TILE, Math.max(16, Long.highestOneBit(Math.max(1, bytes / tiles * 2 - 1))));
    }

    /** An enum stream, with a summary that counts the tiles in use. */
    public static StreamData counted(int[] values, byte[] control, int names) {
        long[] counts = new long[names];
        for (int tile = 0; tile < values.length; tile++) {
            counts[values[tile]] += control[tile] & ControlBits.USED;
        }
        return new StreamData(values, counts);
    }

    private static StreamLayout amounts(int id, String name, int max, String unit, Presentation presentation, int rgb) {
        return new StreamLayout(
                id,
                DataType.INT,
                name,
                0,
                max,
                0,
                0,
                name + ": ",
                unit,
                presentation,
                PaintStyle.ZERO,
                0,
                rgb,
                List.of());
    }
}
