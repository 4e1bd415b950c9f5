package org.heapspy.hotspot;

import java.util.List;
import org.heapspy.compose.FilledSpaces;
import org.heapspy.compose.Layouts;
import org.heapspy.compose.UsedTiles;
import org.heapspy.model.Accuracy;
import org.heapspy.model.Readings;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamData;
import org.heapspy.model.TileValues;
import org.jspecify.annotations.Nullable;

/** Draws G1's heap where only the number of regions of each type is known, or only its use. */
final class G1RegionCounts {
    private static final String INFO = "Proportional fill: regions are sorted by type, and share out the bytes evenly.";
    static final List<String> TYPES = List.of("Free", "Eden", "Survivor", "Old", "Humongous", "In use", "Archive");
    static final List<String> BROAD_TYPES = List.of("Free", "Eden", "Survivor", "Old or humongous");
    static final int USUAL_REGIONS = 2048;
    private static final int IN_USE = 5;

    private final UsedTiles usedTiles = new UsedTiles();
    private int tileBytes;
    private List<String> typeNames = List.of();
    private @Nullable SpaceLayout layout;

    /** {@code counts} has the number of regions for each of {@code names}, and is all zero if the types are unknown. */
    Space of(List<String> names, long[] counts, int size, long used, long committed, JvmFacts jvm) {
        long named = sumOf(counts);
        int tiles = (int) Math.min(Regions.MOST, Math.max(named, Math.max(committed, jvm.limitBytes) / size));
        if (layout == null || size != tileBytes || tiles != layout.tiles() || !names.equals(typeNames)) {
            tileBytes = size;
            typeNames = names;
            layout = Layouts.space(
                    0,
                    "Heap",
                    "Tile",
                    tiles,
                    Readings.UNKNOWN,
                    size,
                    List.of(Layouts.used(size), Layouts.kinds(1, "Type", names)));
        }
        // Free regions come last.
        int[] ends = new int[names.size()];
        int[] types = new int[names.size()];
        long[] drawn = new long[names.size()];
        int filled = 0;
        for (int type = Regions.EDEN; type < names.size(); type++) {
            long count = type == IN_USE && named == 0 ? (used + size - 1) / size : counts[type];
            int end = (int) Math.min(tiles, filled + Math.max(0, count));
            ends[type - 1] = end;
            types[type - 1] = type;
            drawn[type] = (long) end - filled;
            filled = end;
        }
        ends[names.size() - 1] = tiles;
        long each = filled == 0 ? 0 : used / filled;
        TileValues bytes =
                TileValues.ofRuns(
                        new int[] {filled == 0 ? 0 : (int) Math.max(0, used - each * filled), filled, tiles},
                        new int[] {(int) Math.min(size, each + 1), (int) Math.min(size, each), 0});
        int inUse = (int) Math.min(tiles, Math.max(filled, committed / size));
        drawn[Regions.FREE] = (long) inUse - filled;
        return new Space(
                layout,
                named == 0 ? FilledSpaces.PROPORTIONAL : INFO,
                usedTiles.control(inUse, tiles),
                List.of(
                        new StreamData(bytes, new long[] {used, committed}),
                        new StreamData(TileValues.ofRuns(ends, types), drawn)),
                Accuracy.PROPORTIONAL);
    }

    /** The region size if it is known. Otherwise a size at which {@code bytes} fill about {@code tiles} tiles. */
    static int tileBytes(JvmFacts jvm, long bytes, long tiles) {
        return jvm.regionBytes > 0
                ? (int) Math.min(Layouts.LARGEST_TILE, jvm.regionBytes)
                : Math.max(1 << 20, Layouts.tileFor(bytes, (int) Math.min(Regions.MOST, tiles)));
    }

    static long sumOf(long[] counts) {
        long sum = 0;
        for (long count : counts) {
            sum += count;
        }
        return sum;
    }
}
