package org.heapspy.tuningfork;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.heapspy.compose.Layouts;
import org.heapspy.model.ControlBits;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamData;
import org.heapspy.model.TileNames;
import org.jspecify.annotations.Nullable;

/** The pages that one space holds. Its tiles cover the addresses that it uses at some time in the trace. */
final class PageMap {
    private static final int COLOUR = 0x2bb5a0;

    /** A gap of up to this many tiles is drawn, and a longer one becomes a separator. */
    private static final int LONGEST_DRAWN_GAP = 16;

    private final int tilePages;
    private final int[] tileNumbers;
    private final byte[] control;
    private final int[] counts;
    private final SpaceLayout layout;
    private final BitSet held = new BitSet();
    private int lowest = Integer.MAX_VALUE;
    private long total;
    private @Nullable Space picture;

    PageMap(int id, boolean main, String name, BitSet everHeld, int tilePages) {
        this.tilePages = tilePages;
        tileNumbers = tilesOver(everHeld, tilePages);
        counts = new int[tileNumbers.length];
        control = new byte[tileNumbers.length];
        for (int tile = 0; tile < control.length; tile++) {
            boolean afterGap = tile > 0 && tileNumbers[tile] != tileNumbers[tile - 1] + 1;
            control[tile] = (byte) (ControlBits.USED | (afterGap ? ControlBits.SEPARATOR : 0));
        }
        long tileBytes = (long) tilePages * Event.PAGE_BYTES;
        layout = Layouts.space(
                id,
                main,
                name,
                "Tile",
                tileBytes,
                TileNames.of(control.length, tile -> TileNames.addresses(tileNumbers[tile] * tileBytes, tileBytes)),
                List.of(Layouts.share(0, "Pages", tilePages, " pages", COLOUR)));
    }

    long total() {
        return total;
    }

    /** Valid only for a space that never releases pages. */
    boolean isLowestHeld(int page) {
        return page == lowest;
    }

    void empty() {
        held.clear();
        Arrays.fill(counts, 0);
        lowest = Integer.MAX_VALUE;
        total = 0;
        picture = null;
    }

    /** Returns how many pages were acquired or released. A release may include pages that are not held. */
    long apply(Event.Pages run) {
        if (run.first() == run.end()) {
            return 0;
        }
        long before = total;
        held.set(run.first(), run.end(), run.acquired());
        lowest = Math.min(lowest, run.first());
        int found = Arrays.binarySearch(tileNumbers, run.first() / tilePages);
        for (int tile = found < 0 ? -found - 1 : found;
                tile < counts.length && tileNumbers[tile] * tilePages < run.end();
                tile++) {
            int first = tileNumbers[tile] * tilePages;
            int wholeTile = run.acquired() ? tilePages : 0;
            int count = first >= run.first() && first + tilePages <= run.end()
                    ? wholeTile
                    : held.get(first, first + tilePages).cardinality();
            total += count - counts[tile];
            counts[tile] = count;
        }
        picture = total == before ? picture : null;
        return Math.abs(total - before);
    }

    Space picture() {
        if (picture == null) {
            picture = new Space(layout, null, control, List.of(new StreamData(counts.clone(), new long[] {
                total, (long) counts.length * tilePages
            })));
        }
        return picture;
    }

    private static int[] tilesOver(BitSet pages, int tilePages) {
        var tiles = new BitSet();
        for (int page = pages.nextSetBit(0); page >= 0; page = pages.nextSetBit(tiles.length() * tilePages)) {
            int tile = page / tilePages;
            tiles.set(!tiles.isEmpty() && tile - tiles.length() <= LONGEST_DRAWN_GAP ? tiles.length() : tile, tile + 1);
        }
        return tiles.stream().toArray();
    }
}
