package org.heapspy.model;

/** A range of addresses, which a space's tiles cover from {@code firstTile} on. */
public record Extent(int spaceId, int firstTile, long start, long bytes, long tileBytes) {
    public boolean has(long address) {
        return address >= start && address - start < bytes;
    }

    public boolean hasTile(int space, int tile) {
        return space == spaceId && has(startOf(tile));
    }

    public int tileOf(long address) {
        return firstTile + (int) ((address - start) / tileBytes);
    }

    public long startOf(int tile) {
        return start + (tile - firstTile) * tileBytes;
    }
}
