package org.heapspy.paint;

import java.awt.Rectangle;
import java.util.Comparator;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.heapspy.timeline.Span;

/** Where the tiles of a space lie, in device pixels. A cell holds one tile, or several when tiles outnumber pixels. */
public record TileGrid(int tiles, int columns, int cellWidth, int cellHeight, int tilesPerCell) {
    private static final int LARGEST_STRETCHED = 3;

    /** The largest cells, up to a limit, with which all tiles fit. */
    public static TileGrid fitting(int tiles, int width, int height, int largest) {
        int w = Math.max(1, width);
        int h = Math.max(1, height);
        for (int size = largest; size >= 1; size--) {
            // Also try slightly wide cells: at these sizes, the next smaller square wastes up to 75% of the area.
            for (int wide = size <= LARGEST_STRETCHED ? size + 1 : size; wide >= size; wide--) {
                if ((long) (w / wide) * (h / size) >= tiles) {
                    return new TileGrid(tiles, Math.max(1, w / wide), wide, size, 1);
                }
            }
        }
        // With slightly more tiles than pixels, two tiles per pixel would leave half the area empty.
        return IntStream.rangeClosed(1, tiles < 2L * w * h ? Math.min(h, LARGEST_STRETCHED) : 1)
                .mapToObj(high -> new TileGrid(tiles, w, 1, high, (int) ((tiles - 1) / ((long) w * (h / high)) + 1)))
                .max(Comparator.comparingDouble(TileGrid::side))
                .orElseThrow();
    }

    /** Square tiles of this side, which may be less than a pixel. */
    public static TileGrid sized(int tiles, int width, double side) {
        int cell = Math.max(1, (int) Math.round(side));
        return new TileGrid(
                tiles, Math.max(1, width / cell), cell, cell, side >= 1 ? 1 : (int) Math.round(1 / (side * side)));
    }

    /** The side of a square with one tile's share of the area. */
    public double side() {
        return Math.sqrt((double) cellWidth * cellHeight / tilesPerCell);
    }

    public int tilesPerRow() {
        return columns * tilesPerCell;
    }

    public int rows() {
        return (tiles + tilesPerRow() - 1) / tilesPerRow();
    }

    public int rowOf(int tile) {
        return tile / tilesPerRow();
    }

    /** The tiles in view from a first row down. */
    public Span visible(int firstRow, int height) {
        long end = (firstRow + (height + cellHeight - 1L) / cellHeight) * tilesPerRow();
        return new Span((int) Math.min(tiles, (long) firstRow * tilesPerRow()), (int) Math.min(tiles, end));
    }

    public Rectangle cellOf(int tile, int firstRow) {
        return new Rectangle(
                tile / tilesPerCell % columns * cellWidth,
                (rowOf(tile) - firstRow) * cellHeight,
                cellWidth,
                cellHeight);
    }

    /** The first tile of the cell nearest a point. */
    public int nearest(int x, int y, int firstRow) {
        long cell = ((long) firstRow + Math.floorDiv(y, cellHeight)) * columns
                + Math.max(0, Math.min(columns - 1, x / cellWidth));
        return (int) Math.max(0, Math.min(tiles - 1, cell * tilesPerCell));
    }

    /** The first tile of the cell at a point, if one is there. */
    public OptionalInt tileAt(int x, int y, int firstRow) {
        int tile = nearest(x, y, firstRow);
        return tiles > 0 && cellOf(tile, firstRow).contains(x, y)
                ? OptionalInt.of(tile - tile % tilesPerCell)
                : OptionalInt.empty();
    }
}
