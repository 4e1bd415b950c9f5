package org.heapspy.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;
import org.heapspy.model.SpaceLayout;
import org.heapspy.wire.LayoutCodec;
import org.heapspy.wire.MessageOutput;
import org.jspecify.annotations.Nullable;

/** Writes the format's fields into an array that grows and is reused. */
final class FieldWriter {
    // The pure Java implementation, since an untrusted file must never reach native or unchecked code.
    static final LZ4Factory LZ4 = LZ4Factory.safeInstance();

    static final int LONG_GAP = 255;

    /** For fewer values, sharing a plane saves less than it costs compression. */
    private static final int LEAST_SHARING = 64;

    private byte[] bytes = new byte[256];
    private int size;

    FieldWriter clear() {
        size = 0;
        return this;
    }

    int size() {
        return size;
    }

    int checksum() {
        return RecordHeader.checksum(bytes, 0, size);
    }

    ByteBuffer view() {
        return ByteBuffer.wrap(bytes, 0, size);
    }

    /** Zigzag, then seven bits a byte, lowest first. */
    FieldWriter number(long value) {
        room(10);
        long rest = (value << 1) ^ (value >> 63);
        for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
            bytes[size++] = (byte) (rest | 0x80);
        }
        bytes[size++] = (byte) rest;
        return this;
    }

    FieldWriter flag(boolean value) {
        return number(value ? 1 : 0);
    }

    FieldWriter choice(Enum<?> value) {
        return number(value.ordinal());
    }

    /** Writes the set as a bit mask of ordinals. */
    FieldWriter flags(Set<? extends Enum<?>> values) {
        return number(values.stream().mapToLong(value -> 1L << value.ordinal()).sum());
    }

    FieldWriter numbers(long[] values) {
        number(values.length);
        for (long value : values) {
            number(value);
        }
        return this;
    }

    FieldWriter text(String text) {
        return block(ByteBuffer.wrap(text.getBytes(UTF_8)));
    }

    FieldWriter block(ByteBuffer block) {
        int count = block.remaining();
        number(count).room(count);
        block.get(bytes, size, count);
        size += count;
        return this;
    }

    <T> FieldWriter list(Collection<T> items, Consumer<T> fields) {
        number(items.size());
        items.forEach(fields);
        return this;
    }

    /** A flag and, if there is a value, its fields. */
    <T> FieldWriter optional(@Nullable T value, Consumer<T> fields) {
        flag(value != null);
        Optional.ofNullable(value).ifPresent(fields);
        return this;
    }

    FieldWriter nested(Consumer<FieldWriter> fields) {
        var block = new FieldWriter();
        fields.accept(block);
        return block(block.view());
    }

    FieldWriter layout(SpaceLayout layout) {
        var wire = new MessageOutput();
        return block(wire.message(() -> LayoutCodec.write(wire, layout)).bytes().position(Integer.BYTES));
    }

    /** Writes rising indices as the gaps between them. A gap is a 255 byte for each full 255, then the remainder. */
    FieldWriter gaps(int[] tiles) {
        number(tiles.length).room(tiles.length == 0 ? 0 : tiles.length + tiles[tiles.length - 1] / LONG_GAP);
        byte[] out = bytes;
        int at = size;
        int next = 0;
        for (int tile : tiles) {
            int gap = tile - next;
            while (gap >= LONG_GAP) {
                out[at++] = (byte) LONG_GAP;
                gap -= LONG_GAP;
            }
            out[at++] = (byte) gap;
            next = tile + 1;
        }
        size = at;
        return this;
    }

    /**
     * Writes the minimum, a width, and each value minus the minimum, one byte plane at a time so that it compresses
     * well. If the last plane needs only 1, 2 or 4 bits, it is cut into equal parts that share its bytes, lowest bits
     * first.
     */
    void planes(int[] values, int count) {
        int least = count == 0 ? 0 : values[0];
        int most = least;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, values[i]);
            most = Math.max(most, values[i]);
        }
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(most - least);
        int shared = bits % Byte.SIZE == 3 ? 4 : bits % Byte.SIZE;
        shared = (shared > 4 || count < LEAST_SHARING) ? 0 : shared;
        int whole = (bits + (shared == 0 ? 7 : 0)) / Byte.SIZE;
        number(least).number(whole + Byte.SIZE * shared).room((whole + 1) * count);
        byte[] out = bytes;
        for (int shift = 0; shift < whole * Byte.SIZE; shift += Byte.SIZE, size += count) {
            int start = size;
            for (int i = 0; i < count; i++) {
                out[start + i] = (byte) ((values[i] - least) >>> shift);
            }
        }
        if (shared > 0) {
            sharePlane(values, count, least, whole * Byte.SIZE, shared);
        }
    }

    private void sharePlane(int[] values, int count, int least, int shift, int bits) {
        int length = (count * bits + 7) / Byte.SIZE;
        byte[] out = bytes;
        int start = size;
        Arrays.fill(out, start, start + length, (byte) 0);
        for (int from = 0, place = 0; from < count; from += length, place += bits) {
            for (int i = 0, end = Math.min(length, count - from); i < end; i++) {
                out[start + i] |= (byte) ((values[from + i] - least) >>> shift << place);
            }
        }
        size += length;
    }

    FieldWriter compressed(FieldWriter plain) {
        LZ4Compressor compressor = LZ4.fastCompressor();
        number(plain.size).room(compressor.maxCompressedLength(plain.size));
        size += compressor.compress(plain.bytes, 0, plain.size, bytes, size);
        return this;
    }

    /** Like {@link #compressed}, but leaves the bytes uncompressed, which a length of -1 marks. */
    FieldWriter stored(FieldWriter plain) {
        number(-1).room(plain.size);
        System.arraycopy(plain.bytes, 0, bytes, size, plain.size);
        size += plain.size;
        return this;
    }

    private void room(int count) {
        if (bytes.length - size < count) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, count), size + size / 2));
        }
    }
}
