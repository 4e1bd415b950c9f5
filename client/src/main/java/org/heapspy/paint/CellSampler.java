package org.heapspy.paint;

import org.heapspy.timeline.Span;

/** Picks one look for a cell of several tiles: the one rarest in the view, so that an unusual tile still shows. */
final class CellSampler {
    private static final int BLOCK = 4096;
    private static final int SHADES = 32;
    private static final int MOST_COUNTED = 1 << 20;

    private final TileShading shading;
    private final int tilesPerCell;
    private final int[] frequency;
    private final int[] block;

    CellSampler(TileShading shading, Span tiles, int tilesPerCell) {
        this.shading = shading;
        this.tilesPerCell = tilesPerCell;
        frequency = new int[tilesPerCell == 1 ? 0 : TileLook.KINDS * SHADES];
        block = new int[tilesPerCell == 1 ? 0 : Math.max(1, BLOCK / tilesPerCell) * tilesPerCell];
        // A look that the sample misses counts as the rarest, which it nearly is.
        int stride = block.length * Math.max(1, tiles.size() / MOST_COUNTED);
        for (int from = tiles.from(); tilesPerCell > 1 && from < tiles.to(); from += stride) {
            int count = Math.min(block.length, tiles.to() - from);
            shading.flatLooks(from, count, block);
            for (int i = 0; i < count; i++) {
                frequency[classOf(block[i])]++;
            }
        }
    }

    /** Writes the looks of the cells that cover a run of tiles, and returns the number of cells. */
    int cells(int from, int count, int[] out) {
        if (tilesPerCell == 1) {
            shading.flatLooks(from, count, out);
            return count;
        }
        int cells = 0;
        for (int done = 0; done < count; done += block.length) {
            int length = Math.min(block.length, count - done);
            shading.flatLooks(from + done, length, block);
            for (int start = 0; start < length; start += tilesPerCell) {
                out[cells++] = rarest(start, Math.min(length, start + tilesPerCell));
            }
        }
        return cells;
    }

    private int rarest(int from, int to) {
        // Pack the frequency above the look, so that a branch-free minimum picks the rarest look.
        long rarest = Long.MAX_VALUE;
        for (int i = from; i < to; i++) {
            rarest = Math.min(rarest, ((long) frequency[classOf(block[i])] << 32) | Integer.toUnsignedLong(block[i]));
        }
        return (int) rarest;
    }

    private static int classOf(int look) {
        return TileLook.kind(look) * SHADES + ((((look >> 16) & 0xff) + 2 * ((look >> 8) & 0xff) + (look & 0xff)) >> 5);
    }
}
