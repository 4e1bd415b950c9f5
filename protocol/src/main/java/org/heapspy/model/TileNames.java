package org.heapspy.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The names of a space's tiles. They stay in their wire form, zero-terminated UTF-8, so that a million names need only
 * one array.
 */
public final class TileNames {
    private static final int NAMES_PER_LANDMARK = 64;
    private static final byte[] EN_DASH = "–".getBytes(UTF_8);
    private static final int MOST_DIGITS = 16;

    private final byte[] packed;
    private final int[] landmarks;
    private final int count;
    private volatile @Nullable List<Extent> ranges;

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

    /** Formats a tile's address range, to be shown after the tile's number. */
    public static String addresses(long start, long bytes) {
        return " [0x" + Long.toHexString(start) + "-0x" + Long.toHexString(start + bytes) + ")";
    }

    /** Names only the first tile of each extent. The extents are in the order of their tiles. */
    public static TileNames of(int count, List<Extent> extents) {
        var packed = new ByteArrayOutputStream();
        int next = 0;
        for (Extent extent : extents) {
            packed.writeBytes(new byte[extent.firstTile() - next]);
            packed.writeBytes(addresses(extent.start(), extent.tileBytes()).getBytes(UTF_8));
            next = extent.firstTile();
        }
        packed.writeBytes(new byte[count - next]);
        return new TileNames(packed.toByteArray());
    }

    /** The addresses that the names give, as extents of space 0. A tile with no name follows the one before it. */
    List<Extent> ranges() {
        List<Extent> known = ranges;
        if (known == null) {
            known = parseRanges();
            ranges = known;
        }
        return known;
    }

    private List<Extent> parseRanges() {
        List<Extent> found = new ArrayList<>();
        Extent open = null;
        for (int tile = 0, at = 0; tile < count; tile++, at = endOf(at) + 1) {
            if (packed[at] == 0) {
                continue;
            }
            Extent named = rangeIn(at, tile);
            if (open == null
                    || named == null
                    || named.start() != open.startOf(tile)
                    || named.tileBytes() != open.tileBytes()) {
                close(open, tile, found);
                open = named;
            }
        }
        close(open, count, found);
        return found;
    }

    /**
     * Parses the first address range in a name: {@code 0x} or a bracket, a hexadecimal number, a dash or a comma, and
     * another such number. The Swing thread may parse a million names, which is too many for a regular expression.
     */
    private @Nullable Extent rangeIn(int name, int tile) {
        for (int at = name; packed[at] != 0; at++) {
            int first = packed[at] == '[' ? at + 1 : after0x(at);
            if (first == at) {
                continue;
            }
            int firstEnd = endOfHex(first);
            int mark = afterBlanks(firstEnd);
            int markEnd = packed[mark] == '-' || packed[mark] == ',' ? mark + 1 : afterEnDash(mark);
            int second = after0x(afterBlanks(markEnd));
            if (firstEnd > first && markEnd > mark && endOfHex(second) > second) {
                long start = hex(first, firstEnd);
                long bytes = hex(second, endOfHex(second)) - start;
                return bytes > 0 && bytes <= Long.MAX_VALUE / Limits.TILES
                        ? new Extent(0, tile, start, bytes, bytes)
                        : null;
            }
        }
        return null;
    }

    private int after0x(int at) {
        return packed[at] == '0' && packed[at + 1] == 'x' ? at + 2 : at;
    }

    private int afterEnDash(int at) {
        int end = Math.min(packed.length, at + EN_DASH.length);
        return Arrays.equals(packed, at, end, EN_DASH, 0, EN_DASH.length) ? end : at;
    }

    private int afterBlanks(int from) {
        int at = from;
        while (Character.isWhitespace(packed[at])) {
            at++;
        }
        return at;
    }

    private int endOfHex(int from) {
        int at = from;
        while (at < from + MOST_DIGITS && HexFormat.isHexDigit(packed[at])) {
            at++;
        }
        return at;
    }

    private long hex(int from, int to) {
        long value = 0;
        for (int at = from; at < to; at++) {
            value = value << 4 | HexFormat.fromHexDigit(packed[at]);
        }
        return value;
    }

    private static void close(@Nullable Extent open, int endTile, List<Extent> found) {
        if (open != null) {
            found.add(new Extent(
                    0,
                    open.firstTile(),
                    open.start(),
                    (endTile - open.firstTile()) * open.tileBytes(),
                    open.tileBytes()));
        }
    }

    public int count() {
        return count;
    }

    public String get(int tile) {
        int start = startOf(tile);
        return new String(packed, start, endOf(start) - start, UTF_8);
    }

    /** The extent that a tile is in. The other names are parsed only if it has no name of its own. */
    Optional<Extent> rangeOf(int tile) {
        if (tile < 0 || tile >= count) {
            return Optional.empty();
        } else if (packed[startOf(tile)] != 0) {
            return Optional.ofNullable(rangeIn(startOf(tile), tile));
        }
        int found = Collections.binarySearch(
                ranges(), new Extent(0, tile, 0, 0, 1), Comparator.comparingInt(Extent::firstTile));
        return Optional.of(found < 0 ? -found - 2 : found)
                .filter(at -> at >= 0)
                .map(ranges()::get)
                .filter(range -> range.hasTile(0, tile));
    }

    private int startOf(int tile) {
        Objects.checkIndex(tile, count);
        int start = landmarks[tile / NAMES_PER_LANDMARK];
        for (int skip = tile % NAMES_PER_LANDMARK; skip > 0; skip--) {
            start = endOf(start) + 1;
        }
        return start;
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
