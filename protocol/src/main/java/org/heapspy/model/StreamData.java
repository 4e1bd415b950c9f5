package org.heapspy.model;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * One stream's data at one safepoint. Each part is null until it has been sent, and the number of values may differ
 * from the number of tiles. Frames share the arrays, so they must not be modified.
 */
public record StreamData(@Nullable TileValues tiles, long @Nullable [] summary) {
    public static final StreamData ABSENT = new StreamData((TileValues) null, null);

    public StreamData(int @Nullable [] values, long @Nullable [] summary) {
        this(values == null ? null : TileValues.of(values), summary);
    }

    public int @Nullable [] values() {
        return tiles == null ? null : tiles.array();
    }

    public boolean has(int tile) {
        return tiles != null && tile < tiles.length();
    }

    /** The value of a tile that this stream {@linkplain #has has}. */
    public int value(int tile) {
        return requireNonNull(tiles).array()[tile];
    }
}
