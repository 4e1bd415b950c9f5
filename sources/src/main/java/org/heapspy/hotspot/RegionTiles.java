package org.heapspy.hotspot;

import java.util.ArrayList;
import java.util.List;
import org.heapspy.compose.Layouts;
import org.heapspy.model.ControlBits;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.jspecify.annotations.Nullable;

/** Draws a table of regions, a tile for each. */
final class RegionTiles {
    private static final int LIVE_COLOUR = 0x2eb872;
    private static final int AGE_COLOUR = 0xe8589c;
    private static final int OLDEST = 15;

    /** The columns, indexed by stream id. */
    private static final List<Regions.Column> G1_COLUMNS =
            List.of(Regions.Column.USED, Regions.Column.TYPE, Regions.Column.LIVE, Regions.Column.COLLECTION_SET);

    private static final List<Regions.Column> SHENANDOAH_COLUMNS = List.of(
            Regions.Column.USED,
            Regions.Column.TYPE,
            Regions.Column.LIVE,
            Regions.Column.AGE,
            Regions.Column.GENERATION);

    private List<Object> shape = List.of();
    private @Nullable SpaceLayout layout;

    Space of(Regions regions, JvmFacts jvm, String info) {
        boolean g1 = jvm.gc != Gc.SHENANDOAH;
        int regionBytes = (int) Math.max(1, Math.min(Layouts.LARGEST_TILE, regions.regionBytes));
        int tiles = (int) Math.min(Regions.MOST, Math.max(regions.size(), jvm.limitBytes / regionBytes));
        List<Object> wanted = List.of(g1, regionBytes, tiles, regions.base);
        if (layout == null || !wanted.equals(shape)) {
            shape = wanted;
            layout = Layouts.space(0, "Heap", "Region", tiles, regions.base, regionBytes, streams(g1, regionBytes));
        }
        byte[] control = control(
                regions, tiles, (g1 ? Regions.G1_TYPES : Regions.SHENANDOAH_TYPES).indexOf("Humongous continued"));
        List<StreamData> streams = new ArrayList<>();
        for (StreamLayout stream : layout.streams()) {
            Regions.Column column = (g1 ? G1_COLUMNS : SHENANDOAH_COLUMNS).get(stream.id());
            int[] values = regions.values(column, tiles);
            if (values == null) {
                streams.add(StreamData.ABSENT);
            } else if (stream.isEnum()) {
                streams.add(Layouts.counted(values, control, stream.enumNames().size()));
            } else {
                streams.add(new StreamData(
                        values, stream.isShare() ? new long[] {regions.sum(column), regions.committedBytes()} : null));
            }
        }
        return new Space(layout, info, control, streams);
    }

    private static List<StreamLayout> streams(boolean g1, int regionBytes) {
        return g1
                ? List.of(
                        Layouts.used(regionBytes),
                        Layouts.kinds(1, "Type", Regions.G1_TYPES),
                        Layouts.bytes(2, "Live", regionBytes, LIVE_COLOUR),
                        Layouts.kinds(3, "Collection set", List.of("No", "Yes", "Candidate")))
                : List.of(
                        Layouts.used(regionBytes),
                        Layouts.kinds(1, "Type", Regions.SHENANDOAH_TYPES),
                        Layouts.bytes(2, "Live", regionBytes, LIVE_COLOUR),
                        Layouts.number(3, "Age", OLDEST, AGE_COLOUR),
                        Layouts.kinds(4, "Generation", List.of("Free", "Young", "Old")));
    }

    private static byte[] control(Regions regions, int tiles, int continued) {
        byte[] control = new byte[tiles];
        for (int tile = 0; tile < tiles; tile++) {
            int link = regions.get(Regions.Column.TYPE, tile + 1) == continued ? ControlBits.LINK : 0;
            control[tile] = (byte) (regions.isCommitted(tile) ? ControlBits.USED | link : ControlBits.UNUSED);
        }
        return control;
    }
}
