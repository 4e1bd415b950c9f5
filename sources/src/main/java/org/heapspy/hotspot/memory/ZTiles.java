package org.heapspy.hotspot.memory;

import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.heapspy.compose.Layouts;
import org.heapspy.hotspot.Regions;
import org.heapspy.model.ControlBits;
import org.heapspy.model.Readings;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.model.TileNames;
import org.jspecify.annotations.Nullable;

/** Draws ZGC's pages, a tile for each granule. Only the blocks of addresses that have ever had a page get tiles. */
final class ZTiles {
    static final int OLD_AGE = 15;

    private static final List<String> SIZES = List.of("Free", "Small", "Medium", "Large");
    private static final List<String> GENERATIONS = List.of("Free", "Eden", "Survivor", "Old");
    private static final int BLOCKS_PER_HEAP = 16;
    private static final int AGE_COLOUR = 0xe8589c;

    private final int shift;
    private final int blockTiles;
    private final boolean hasAges;
    private final NavigableSet<Long> blocks = new TreeSet<>();
    private long[] order = {};
    private @Nullable SpaceLayout layout;

    /** At first there are tiles for a full heap, from the granule {@code first} on. */
    ZTiles(int shift, long first, long heapGranules, boolean hasAges) {
        this.shift = shift;
        this.hasAges = hasAges;
        blockTiles = (int) Math.max(1, heapGranules / BLOCKS_PER_HEAP);
        addBlocks(first, first + heapGranules);
    }

    Space of(List<ZReader.Page> pages, long committedBytes) {
        pages.forEach(page -> addBlocks(page.start() >> shift, page.end() >> shift));
        if (layout == null || order.length != blocks.size()) {
            order = blocks.stream().mapToLong(block -> block).toArray();
            layout = layout();
        }
        int tiles = layout.tiles();
        int[] used = new int[tiles];
        int[] sizes = new int[tiles];
        int[] generations = new int[tiles];
        int[] ages = new int[tiles];
        byte[] control = Space.blank(layout).control();
        for (ZReader.Page page : pages) {
            for (long at = page.start(); at < page.end(); at += 1L << shift) {
                int tile = Arrays.binarySearch(order, (at >> shift) / blockTiles) * blockTiles
                        + (int) ((at >> shift) % blockTiles);
                used[tile] = (int) Math.max(0, Math.min(1L << shift, page.top() - at));
                sizes[tile] = page.type() + 1;
                ages[tile] = (int) page.age();
                generations[tile] =
                        page.age() == OLD_AGE ? Regions.OLD : (int) Math.min(Regions.SURVIVOR, page.age() + 1);
                control[tile] |= (byte) (at + (1L << shift) < page.end() ? ControlBits.LINK : 0);
            }
        }
        for (int block = 1; block < order.length; block++) {
            control[block * blockTiles] |= (byte) (order[block] == order[block - 1] + 1 ? 0 : ControlBits.SEPARATOR);
        }
        long sum = IntStream.of(used).asLongStream().sum();
        var ofUse = new StreamData(
                used, committedBytes == Readings.UNKNOWN ? new long[] {sum} : new long[] {sum, committedBytes});
        StreamData ofSizes = Layouts.counted(sizes, control, SIZES.size());
        if (!hasAges) {
            return new Space(layout, "", control, List.of(ofUse, ofSizes));
        }
        boolean known = pages.stream().allMatch(page -> page.age() != Readings.UNKNOWN);
        return new Space(
                layout,
                "",
                control,
                List.of(
                        ofUse,
                        known ? Layouts.counted(generations, control, GENERATIONS.size()) : StreamData.ABSENT,
                        ofSizes,
                        known ? new StreamData(ages, null) : StreamData.ABSENT));
    }

    private void addBlocks(long fromGranule, long toGranule) {
        LongStream.rangeClosed(fromGranule / blockTiles, (toGranule - 1) / blockTiles)
                .forEach(blocks::add);
    }

    private SpaceLayout layout() {
        int bytes = 1 << shift;
        List<StreamLayout> streams = hasAges
                ? List.of(
                        Layouts.used(bytes),
                        Layouts.kinds(1, "Type", GENERATIONS),
                        Layouts.kinds(2, "Page size", SIZES),
                        Layouts.number(3, "Age", OLD_AGE, AGE_COLOUR))
                : List.of(Layouts.used(bytes), Layouts.kinds(1, "Type", SIZES));
        TileNames names = TileNames.of(
                order.length * blockTiles,
                tile -> TileNames.addresses(
                        (order[tile / blockTiles] * blockTiles + tile % blockTiles) << shift, bytes));
        return Layouts.space(0, true, "Heap", "Granule", bytes, names, streams);
    }
}
