package org.heapspy.hprof;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.heapspy.javaheap.BasicType;

/** Frames the records of a dump, and gathers the heap's sub-records into segments. Its ids have 8 bytes. */
final class DumpOutput {
    static final int ID = Long.BYTES;

    private static final int NO_SEGMENT = -1;

    private final WritableByteChannel channel;
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 20);
    private final Map<String, Long> strings = new HashMap<>();
    /** Where in the buffer the contents of the open segment start. */
    private int segment = NO_SEGMENT;

    DumpOutput(WritableByteChannel channel, Instant taken) {
        this.channel = channel;
        buffer.put("JAVA PROFILE 1.0.2\0".getBytes(UTF_8)).putInt(ID).putLong(taken.toEpochMilli());
    }

    /** Gives the id of a text, and writes its record the first time. */
    long string(String text) throws IOException {
        Long known = strings.get(text);
        if (known != null) {
            return known;
        }
        long id = strings.size() + 1L;
        strings.put(text, id);
        byte[] bytes = text.getBytes(UTF_8);
        record(DumpRecords.STRING, ID + bytes.length).id(id);
        room(bytes.length).put(bytes);
        return id;
    }

    DumpOutput record(int tag, long bytes) throws IOException {
        endSegment();
        room(DumpRecords.RECORD_HEADER).put((byte) tag).putInt(0).putInt((int) bytes);
        return this;
    }

    /** {@code bytes} is the length after the tag. A sub-record too large for the buffer gets its own segment. */
    DumpOutput subRecord(int tag, long bytes) throws IOException {
        if (segment == NO_SEGMENT || bytes >= buffer.remaining()) {
            flush();
            record(DumpRecords.SEGMENT, 1 + bytes);
            segment = bytes < buffer.remaining() ? buffer.position() : NO_SEGMENT;
        }
        return u1(tag);
    }

    DumpOutput id(long id) throws IOException {
        room(ID).putLong(id);
        return this;
    }

    DumpOutput u4(int value) throws IOException {
        room(Integer.BYTES).putInt(value);
        return this;
    }

    DumpOutput u2(int value) throws IOException {
        room(Short.BYTES).putShort((short) value);
        return this;
    }

    DumpOutput u1(int value) throws IOException {
        room(1).put((byte) value);
        return this;
    }

    DumpOutput value(BasicType type, long bits) throws IOException {
        return switch (type) {
            case BOOLEAN, BYTE -> u1((int) bits);
            case CHAR, SHORT -> u2((int) bits);
            case INT, FLOAT -> u4((int) bits);
            case LONG, DOUBLE, OBJECT -> id(bits);
        };
    }

    void finish() throws IOException {
        record(DumpRecords.HEAP_END, 0).flush();
    }

    private ByteBuffer room(int bytes) throws IOException {
        if (buffer.remaining() < bytes) {
            flush();
        }
        return buffer;
    }

    private void flush() throws IOException {
        endSegment();
        for (buffer.flip(); buffer.hasRemaining(); ) {
            channel.write(buffer);
        }
        buffer.clear();
    }

    private void endSegment() {
        if (segment != NO_SEGMENT) {
            buffer.putInt(segment - Integer.BYTES, buffer.position() - segment);
            segment = NO_SEGMENT;
        }
    }
}
