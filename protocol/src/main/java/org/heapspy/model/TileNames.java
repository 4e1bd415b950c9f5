package org.heapspy.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The names of a space's tiles, kept as the zero-ended UTF-8 of the wire so that a million are one object. */
public final class TileNames {
    private static final int NAMES_PER_LANDMARK = 64;

    private final byte[] packed;
    private final int[] landmarks;
    private final int count;

    /** Takes over {@code packed}, in which each name ends with a zero byte. */
    public TileNames(byte[] packed) {
        int names = 0;
        for (byte b : packed) {
            names += b == 0 ? 1 : 0;
        }
        this.packed = packed;
        count = names;
        landmarks = new int[names / NAMES_PER_LANDMARK + 1];
        for (int at = 0, seen = 0; at < packed.length; at++) {
            if (packed[at] == 0 && ++seen % NAMES_PER_LANDMARK == 0) {
                landmarks[seen / NAMES_PER_LANDMARK] = at + 1;
            }
        }
    }

    public static TileNames blank(int count) {
        return new TileNames(new byte[count]);
    }

    public static TileNames of(int count, IntFunction<String> name) {
        var packed = new ByteArrayOutputStream();
        for (int tile = 0; tile < count; tile++) {
            packed.writeBytes(name.apply(tile).replace('\0', ' ').getBytes(UTF_8));
            packed.write(0);
        }
        return new TileNames(packed.toByteArray());
    }

    /** A name that follows the number of a tile, as its range of addresses. */
    public static String addresses(long start, long bytes) {
        return " [0x" + Long.toHexString(start) + "-0x" + Long.toHexString(start + bytes) + ")";
    }

    public int count() {
        return count;
    }

    public String get(int tile) {
        Objects.checkIndex(tile, count);
        int start = landmarks[tile / NAMES_PER_LANDMARK];
        for (int skip = tile % NAMES_PER_LANDMARK; skip > 0; skip--) {
            start = endOf(start) + 1;
        }
        return new String(packed, start, endOf(start) - start, UTF_8);
    }

    /** The wire form, which the caller must not change. */
    public byte[] packed() {
        return packed;
    }

    private int endOf(int start) {
        int end = start;
        while (packed[end] != 0) {
            end++;
        }
        return end;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TileNames names && Arrays.equals(packed, names.packed);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(packed);
    }
}
