package org.heapspy.hotspot;

import java.util.Arrays;
import java.util.List;
import org.heapspy.compose.FilledSpaces;
import org.heapspy.compose.Layouts;
import org.heapspy.model.Accuracy;
import org.heapspy.model.ControlBits;
import org.heapspy.model.Readings;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamData;
import org.jspecify.annotations.Nullable;

/** Draws G1's heap where only the number of regions of each type is known, or only its use. */
final class G1RegionCounts {
    private static final String INFO = "Proportional fill: regions are sorted by type, and share out the bytes evenly.";
    static final List<String> TYPES = List.of("Free", "Eden", "Survivor", "Old", "Humongous", "In use", "Archive");
    static final List<String> BROAD_TYPES = List.of("Free", "Eden", "Survivor", "Old or humongous");
    static final int USUAL_REGIONS = 2048;
    private static final int IN_USE = 5;

    private List<Object> shape = List.of();
    private @Nullable SpaceLayout layout;

    /** {@code counts} is by the positions of the names, and is all zero if the types are unknown. */
    Space of(List<String> names, long[] counts, int size, long used, long committed, JvmFacts jvm) {
        long named = Arrays.stream(counts).sum();

        int tiles = (int) Math.min(Regions.MOST, Math.max(named, Math.max(committed, jvm.limitBytes) / size));
        if (layout == null || !shape.equals(List.of(size, tiles, names))) {
            shape = List.of(size, tiles, names);
            layout = Layouts.space(
                    0,
                    "Heap",
                    "Tile",
                    tiles,
                    Readings.UNKNOWN,
                    size,
                    List.of(Layouts.used(size), Layouts.kinds(1, "Type", names)));
        }
        int[] types = new int[tiles];
        long[] drawn = new long[names.size()];
        int filled = 0;
        for (int type = Regions.EDEN; type < names.size(); type++) {
            long count = type == IN_USE && named == 0 ? (used + size - 1) / size : counts[type];
            int end = (int) Math.min(tiles, filled + Math.max(0, count));
            Arrays.fill(types, filled, end, type);
            drawn[type] = (long) end - filled;
            filled = end;
        }
        int[] bytes = new int[tiles];
        byte[] control = new byte[tiles];
        if (filled > 0) {
            Arrays.fill(bytes, 0, filled, (int) Math.min(size, used / filled));
            Arrays.fill(bytes, 0, (int) Math.max(0, used % filled), (int) Math.min(size, used / filled + 1));
        }
        int inUse = (int) Math.min(tiles, Math.max(filled, committed / size));
        Arrays.fill(control, 0, inUse, (byte) ControlBits.USED);
        Arrays.fill(control, inUse, tiles, (byte) ControlBits.UNUSED);
        drawn[Regions.FREE] = (long) inUse - filled;
        return new Space(
                layout,
                named == 0 ? FilledSpaces.PROPORTIONAL : INFO,
                control,
                List.of(new StreamData(bytes, new long[] {used, committed}), new StreamData(types, drawn)),
                Accuracy.PROPORTIONAL);
    }

    /** A region's size, or else one at which so many bytes take about so many tiles. */
    static int tileBytes(JvmFacts jvm, long bytes, long tiles) {
        return jvm.regionBytes > 0
                ? (int) Math.min(Layouts.LARGEST_TILE, jvm.regionBytes)
                : Math.max(1 << 20, Layouts.tileFor(bytes, (int) Math.min(Regions.MOST, tiles)));
    }
}
