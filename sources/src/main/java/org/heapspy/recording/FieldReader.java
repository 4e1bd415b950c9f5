package org.heapspy.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import net.jpountz.lz4.LZ4Exception;
import org.heapspy.model.Limits;
import org.heapspy.model.SpaceLayout;
import org.heapspy.wire.GarbledException;
import org.heapspy.wire.LayoutCodec;
import org.heapspy.wire.MessageInput;

/** Reads what a {@link FieldWriter} wrote, and checks each length before trusting it. */
final class FieldReader {
    private static final int LZ4_MAX_RATIO = 255;

    private final byte[] bytes;
    private int at;

    FieldReader(byte[] bytes) {
        this.bytes = bytes;
    }

    long number() throws GarbledException {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[take(1)];
            value |= (long) (next & 0x7f) << shift;
            if (next >= 0) {
                return (value >>> 1) ^ -(value & 1);
            }
        }
    }

    int count(int limit, String what) throws GarbledException {
        return GarbledException.checkCount(number(), limit, what);
    }

    /** The number of the items that follow, each of at least a byte. */
    int items() throws GarbledException {
        return count(bytes.length - at, "items in a record");
    }

    /** A later version adds its fields at the end of a record or a block. */
    boolean hasMore() {
        return at < bytes.length;
    }

    <E extends Enum<E>> E choice(Class<E> type) throws GarbledException {
        E[] choices = type.getEnumConstants();
        return choices[count(choices.length - 1, "as one of a list of choices")];
    }

    /** Bits that a later release has added are ignored. */
    <E extends Enum<E>> Set<E> flags(Class<E> type) throws GarbledException {
        long bits = number();
        Set<E> values = EnumSet.allOf(type);
        values.removeIf(value -> (bits >> value.ordinal() & 1) == 0);
        return values;
    }

    /** Reads the fields of one item of a list. */
    interface Item<T> {
        T read() throws GarbledException;
    }

    <T> List<T> list(Item<T> item) throws GarbledException {
        List<T> items = new ArrayList<>();
        for (int left = items(); left > 0; left--) {
            items.add(item.read());
        }
        return items;
    }

    int remaining() {
        return bytes.length - at;
    }

    boolean flag() throws GarbledException {
        return number() != 0;
    }

    long[] numbers() throws GarbledException {
        long[] values = new long[items()];
        for (int i = 0; i < values.length; i++) {
            values[i] = number();
        }
        return values;
    }

    String text() throws GarbledException {
        return new String(block(), UTF_8);
    }

    byte[] block() throws GarbledException {
        int start = take(items());
        return Arrays.copyOfRange(bytes, start, at);
    }

    SpaceLayout layout() throws IOException {
        return LayoutCodec.read(MessageInput.of(ByteBuffer.wrap(block())));
    }

    /** Reads the rising indices that {@link FieldWriter#gaps} wrote, and checks that they are below the limit. */
    int[] gaps(int limit) throws GarbledException {
        int[] tiles = new int[GarbledException.checkCount(items(), limit, "changed values")];
        int tile = 0;
        for (int i = 0; i < tiles.length; ) {
            int gap = bytes[take(1)] & 0xff;
            tile += gap;
            if (tile >= limit) {
                throw new GarbledException("a change past the end of its stream");
            } else if (gap < FieldWriter.LONG_GAP) {
                tiles[i++] = tile++;
            }
        }
        return tiles;
    }

    void skipPlanes(int count) throws GarbledException {
        number();
        int width = width();
        take(width % Byte.SIZE * count + (width / Byte.SIZE * count + 7) / Byte.SIZE);
    }

    int[] planes(int count) throws GarbledException {
        int least = (int) number();
        int both = width();
        int width = both % Byte.SIZE;
        int shared = both / Byte.SIZE;
        int length = (shared * count + 7) / Byte.SIZE;
        int start = take(width * count + length);
        int[] values = new int[count];
        Arrays.fill(values, least);
        for (int shift = 0; shift < width * Byte.SIZE; shift += Byte.SIZE, start += count) {
            for (int i = 0; i < count; i++) {
                values[i] += (bytes[start + i] & 0xff) << shift;
            }
        }
        for (int from = 0, place = 0; shared > 0 && from < count; from += length, place += shared) {
            for (int i = 0, end = Math.min(length, count - from); i < end; i++) {
                values[from + i] += (bytes[start + i] >> place & ((1 << shared) - 1)) << (width * Byte.SIZE);
            }
        }
        return values;
    }

    FieldReader decompressed() throws GarbledException {
        long length = number();
        if (length < -1) {
            throw new GarbledException("a compression method that only a newer heapspy knows");
        } else if (length < 0) {
            return this;
        }
        byte[] plain = new byte
                [GarbledException.checkCount(
                        length,
                        (int) Math.min(Limits.MESSAGE_BYTES, (long) bytes.length * LZ4_MAX_RATIO),
                        "bytes in a record")];
        try {
            if (FieldWriter.LZ4.safeDecompressor().decompress(bytes, at, bytes.length - at, plain, 0) == plain.length) {
                return new FieldReader(plain);
            }
        } catch (LZ4Exception | IndexOutOfBoundsException ignored) {
            // Reported below, like a wrong length.
        }
        throw new GarbledException("a record that does not decompress");
    }

    /** Reads the number of whole byte planes plus eight times the bit width of a shared plane. */
    private int width() throws GarbledException {
        int width = count(5 * Byte.SIZE, "bytes in a value");
        int shared = width / Byte.SIZE;
        if (Integer.bitCount(shared) > 1 || width % Byte.SIZE + Math.min(1, shared) > Integer.BYTES) {
            throw new GarbledException("values of an impossible width");
        }
        return width;
    }

    private int take(int count) throws GarbledException {
        if (count > bytes.length - at) {
            throw new GarbledException("a record that is shorter than its contents");
        }
        at += count;
        return at - count;
    }
}
