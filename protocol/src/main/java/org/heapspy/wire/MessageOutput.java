package org.heapspy.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.heapspy.model.DataType;

/** Collects the bytes of length-prefixed messages. */
public final class MessageOutput {
    private ByteBuffer buffer = ByteBuffer.allocate(256);

    /** Adds one message, whose fields {@code body} writes. */
    public MessageOutput message(Runnable body) {
        int start = open();
        body.run();
        close(start);
        return this;
    }

    /** Starts a message, and returns its offset. */
    int open() {
        i32(0);
        return size() - Integer.BYTES;
    }

    void close(int start) {
        buffer.putInt(start, size() - start - Integer.BYTES);
    }

    int size() {
        return buffer.position();
    }

    /** Everything written so far, as a view that the next write may invalidate. */
    public ByteBuffer bytes() {
        return buffer.duplicate().flip();
    }

    public void clear() {
        buffer.clear();
    }

    void u8(int value) {
        room(1).put((byte) value);
    }

    void i16(int value) {
        room(2).putShort((short) value);
    }

    void i32(int value) {
        room(4).putInt(value);
    }

    void i64(long value) {
        room(8).putLong(value);
    }

    void bool(boolean value) {
        u8(value ? 1 : 0);
    }

    void text(String text) {
        raw(text.replace('\0', ' ').getBytes(UTF_8));
        u8(0);
    }

    void raw(byte[] bytes) {
        room(bytes.length).put(bytes);
    }

    void numbers(DataType type, int[] values) {
        i32(values.length);
        ByteBuffer out = room(values.length * type.bytes());
        switch (type) {
            case BYTE -> Arrays.stream(values).forEach(value -> out.put((byte) value));
            case SHORT -> Arrays.stream(values).forEach(value -> out.putShort((short) value));
            case INT -> {
                out.asIntBuffer().put(values);
                out.position(out.position() + values.length * Integer.BYTES);
            }
        }
    }

    private ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            int needed = Math.addExact(buffer.position(), bytes);
            buffer = ByteBuffer.allocate(Math.max(needed, needed + needed / 2)).put(buffer.flip());
        }
        return buffer;
    }
}
