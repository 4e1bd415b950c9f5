package org.heapspy.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ReadableByteChannel;
import org.heapspy.model.DataType;
import org.heapspy.model.Limits;
import org.jspecify.annotations.Nullable;

/** Reads the fields of length-prefixed messages through a buffer, never past the message's end. */
public final class MessageInput {
    /** Where the bytes come from. */
    public interface Refill {
        /** Returns a buffer that starts with the unread bytes of {@code rest}, which it takes over. Null at the end. */
        @Nullable
        ByteBuffer after(ByteBuffer rest) throws IOException;
    }

    private final Refill refill;
    private final byte[] shortText = new byte[128];
    private ByteBuffer buffer;
    private int unread;

    public MessageInput(ReadableByteChannel channel) {
        this(
                rest -> readMore(channel, rest),
                ByteBuffer.allocateDirect(64 << 10).flip());
    }

    private MessageInput(Refill refill, ByteBuffer buffer) {
        this.refill = refill;
        this.buffer = buffer;
    }

    public static MessageInput from(Refill refill) {
        return new MessageInput(refill, ByteBuffer.allocate(0));
    }

    /** Reads the fields of one message that is already in memory, without its length. */
    public static MessageInput of(ByteBuffer body) {
        var input = new MessageInput(rest -> null, body.slice());
        input.unread = body.remaining();
        return input;
    }

    /** Discards the rest of the input. */
    public void drain() throws IOException {
        do {
            buffer.position(buffer.limit());
        } while (fill());
    }

    /** Skips what is left of the current message and enters the next. False if the input ends between messages. */
    boolean nextMessage(int maxBytes) throws IOException {
        while (unread > 0) {
            int skipped = available(1, unread);
            buffer.position(buffer.position() + skipped);
            unread -= skipped;
        }
        if (!buffer.hasRemaining() && !fill()) {
            return false;
        }
        available(Integer.BYTES, 1);
        unread = GarbledException.checkCount(buffer.getInt(), maxBytes, "bytes in a message");
        return true;
    }

    /** Whether a part of the current message has yet to be read. */
    public boolean inMessage() {
        return unread > 0;
    }

    int u8() throws IOException {
        return take(1).get() & 0xff;
    }

    int i16() throws IOException {
        return take(2).getShort();
    }

    int i32() throws IOException {
        return take(4).getInt();
    }

    long i64() throws IOException {
        return take(8).getLong();
    }

    <T> T choice(T[] choices, String what) throws IOException {
        int code = u8();
        if (code >= choices.length) {
            throw new GarbledException("the unknown " + what + " " + code);
        }
        return choices[code];
    }

    boolean bool() throws IOException {
        return u8() == 1;
    }

    public String text() throws IOException {
        // A list of objects has millions of short texts, and nearly all lie whole in the buffer.
        for (int length = 0, reach = Math.min(Math.min(unread, buffer.remaining()), shortText.length);
                length < reach;
                length++) {
            shortText[length] = buffer.get(buffer.position() + length);
            if (shortText[length] == 0) {
                take(length + 1).position(buffer.position() + length + 1);
                return new String(shortText, 0, length, UTF_8);
            }
        }
        byte[] packed = texts(1);
        return new String(packed, 0, packed.length - 1, UTF_8);
    }

    /** Reads zero-ended strings, with their zeros. */
    byte[] texts(int count) throws IOException {
        requireRoom(count);
        var packed = new ByteArrayOutputStream();
        int length = 0;
        for (int missing = count; missing > 0; ) {
            requireRoom(missing);
            int reach = available(1, unread);
            int size = 0;
            while (size < reach && missing > 0) {
                if (buffer.get(buffer.position() + size++) == 0) {
                    missing--;
                    length = 0;
                } else {
                    GarbledException.checkCount(++length, Limits.TEXT_BYTES, "bytes in a string");
                }
            }
            byte[] chunk = new byte[size];
            take(size).get(chunk);
            packed.writeBytes(chunk);
        }
        return packed.toByteArray();
    }

    /** Returns {@code expected} itself if the bytes are the same, which saves making an array. */
    byte[] bytes(byte[] expected, int limit, String what) throws IOException {
        int length = arrayLength(1, limit, what);
        byte[] bytes = length == expected.length ? expected : new byte[length];
        for (int done = 0; done < length; ) {
            int count = available(1, length - done);
            ByteBuffer part = take(count).slice(buffer.position(), count);
            buffer.position(buffer.position() + count);
            if (bytes == expected && part.mismatch(ByteBuffer.wrap(expected, done, count)) >= 0) {
                bytes = expected.clone();
            }
            if (bytes != expected) {
                part.get(bytes, done, count);
            }
            done += count;
        }
        return bytes;
    }

    int[] numbers(DataType type, int limit, String what) throws IOException {
        int[] values = new int[arrayLength(type.bytes(), limit, what)];
        numbers(type, ByteOrder.BIG_ENDIAN, values, values.length);
        return values;
    }

    /** The byte order applies only to ints. */
    void numbers(DataType type, ByteOrder order, int[] values, int wanted) throws IOException {
        for (int done = 0; done < wanted; ) {
            int count = available(type.bytes(), wanted - done);
            take(count * type.bytes());
            if (type == DataType.INT) {
                buffer.order(order).asIntBuffer().get(values, done, count);
                buffer.order(ByteOrder.BIG_ENDIAN);
                buffer.position(buffer.position() + count * Integer.BYTES);
            } else {
                for (int i = done; i < done + count; i++) {
                    values[i] = type == DataType.SHORT ? buffer.getShort() : buffer.get();
                }
            }
            done += count;
        }
    }

    int arrayLength(int itemBytes, int limit, String what) throws IOException {
        int count = GarbledException.checkCount(i32(), limit, what);
        requireRoom(count * itemBytes);
        return count;
    }

    private ByteBuffer take(int bytes) throws IOException {
        requireRoom(bytes);
        available(bytes, 1);
        unread -= bytes;
        return buffer;
    }

    private void requireRoom(int bytes) throws GarbledException {
        if (bytes > unread) {
            throw new GarbledException("a message that is shorter than its contents");
        }
    }

    /** Waits until at least one whole item is buffered, and returns how many of the wanted items are. */
    private int available(int itemBytes, int wanted) throws IOException {
        while (buffer.remaining() < itemBytes) {
            if (!fill()) {
                throw new EOFException();
            }
        }
        return Math.min(wanted, buffer.remaining() / itemBytes);
    }

    private boolean fill() throws IOException {
        ByteBuffer next = refill.after(buffer);
        buffer = next == null ? buffer : next;
        return next != null;
    }

    private static @Nullable ByteBuffer readMore(ReadableByteChannel channel, ByteBuffer buffer) throws IOException {
        buffer.compact();
        try {
            return channel.read(buffer) >= 0 ? buffer : null;
        } finally {
            buffer.flip();
        }
    }
}
