package org.heapspy.paint;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.heapspy.timeline.Span;

/** Paints the visible tiles, in time proportional to their number. */
public final class TileRaster {
    private static final double MARKER_TINT = 0.55;

    private TileRaster() {}

    public static void paint(Pixels pixels, TileShading shading, TileGrid grid, int firstRow, BitSet markers) {
        Span tiles = grid.visible(firstRow, pixels.height());
        if (grid.cellHeight() >= TileShapes.SMALLEST) {
            paintShapes(pixels, shading, tiles, grid, markers);
        } else {
            paintFlat(pixels, shading, tiles, grid, markers);
        }
    }

    /** Paints a run of tiles from the top left corner on. */
    public static void paintShapes(Pixels pixels, TileShading shading, Span tiles, TileGrid grid, BitSet markers) {
        pixels.clear(shading.options().canvas());
        var shapes = new TileShapes(pixels, shading.options(), grid.cellWidth());
        int[] looks = new int[grid.columns()];
        for (int from = tiles.from(), y = 0; from < tiles.to(); from += looks.length, y += grid.cellHeight()) {
            int count = Math.min(looks.length, tiles.to() - from);
            shading.looks(from, count, looks);
            for (int i = 0; i < count; i++) {
                shapes.tile(i * grid.cellWidth(), y, looks[i], shading.level(from + i));
                if (shading.needsMark(from + i, looks[i])) {
                    shapes.ring(i * grid.cellWidth(), y);
                }
                if (markers.get(from + i)) {
                    shapes.marker(i * grid.cellWidth(), y);
                }
                if (shading.drawsControlMarks()) {
                    shapes.controlMarks(
                            i * grid.cellWidth(),
                            y,
                            shading.space().controlOf(from + i),
                            looks[i],
                            shading.level(from + i));
                }
            }
        }
    }

    /** The tile that a cell of several tiles shows, given the cell's first tile. */
    public static int shownIn(TileShading shading, TileGrid grid, Span visible, int first) {
        int count = Math.min(grid.tilesPerCell(), grid.tiles() - first);
        int[] looks = new int[count];
        int[] cell = new int[1];
        shading.flatLooks(first, count, looks);
        new CellSampler(shading, visible, grid.tilesPerCell()).cells(first, count, cell);
        return first
                + IntStream.range(0, count)
                        .filter(i -> looks[i] == cell[0])
                        .findFirst()
                        .orElse(0);
    }

    private static void paintFlat(Pixels pixels, TileShading shading, Span tiles, TileGrid grid, BitSet markers) {
        var sampler = new CellSampler(shading, tiles, grid.tilesPerCell());
        int canvas = shading.options().canvas();
        int width = pixels.width();
        int[] cells = new int[grid.columns()];
        int nextMarked = markers.nextSetBit(tiles.from());
        int y = 0;
        for (int from = tiles.from(); from < tiles.to(); from += grid.tilesPerRow()) {
            int end = Math.min(tiles.to(), from + grid.tilesPerRow());
            int start = y * width;
            int count =
                    Math.min((end - from + grid.tilesPerCell() - 1) / grid.tilesPerCell(), width / grid.cellWidth());
            boolean plain = grid.tilesPerCell() == 1 && grid.cellWidth() == 2 && (nextMarked < 0 || nextMarked >= end);
            if (!plain || !shading.doubledPlainLooks(from, count, pixels.data, start)) {
                sampler.cells(from, end - from, cells);
                while (nextMarked >= 0 && nextMarked < end) {
                    int cell = (nextMarked - from) / grid.tilesPerCell();
                    cells[cell] = Rgb.blend(cells[cell], shading.options().theme().caution, MARKER_TINT);
                    nextMarked = markers.nextSetBit(Math.min(end, from + (cell + 1) * grid.tilesPerCell()));
                }
                stretch(cells, count, grid.cellWidth(), pixels.data, start);
            }
            Arrays.fill(pixels.data, start + count * grid.cellWidth(), start + width, canvas);
            int bottom = Math.min(pixels.height(), y + grid.cellHeight());
            for (y++; y < bottom; y++) {
                System.arraycopy(pixels.data, start, pixels.data, y * width, width);
            }
        }
        Arrays.fill(pixels.data, y * width, pixels.data.length, canvas);
    }

    // The image has no alpha, so a look's kind can stay in its top byte.
    private static void stretch(int[] cells, int count, int cellWidth, int[] out, int start) {
        if (cellWidth == 1) {
            System.arraycopy(cells, 0, out, start, count);
        } else if (cellWidth == 2) {
            for (int i = 0; i < count; i++) {
                out[start + 2 * i] = cells[i];
                out[start + 2 * i + 1] = cells[i];
            }
        } else {
            for (int offset = 0; offset < cellWidth; offset++) {
                for (int i = 0, at = start + offset; i < count; i++, at += cellWidth) {
                    out[at] = cells[i];
                }
            }
        }
    }
}
