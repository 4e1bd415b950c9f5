package org.heapspy.damage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Writes a dump with ids of 8 bytes, in which the class {@code Node} has one field, {@code next}. */
final class SmallDump {
    static final long NODE = 0x1000;

    private final ByteBuffer heap;

    SmallDump(int room, long superclass) {
        heap = ByteBuffer.allocate(200 + 40 * room);
        heap.put((byte) 0x20)
                .putLong(NODE)
                .putInt(0)
                .putLong(superclass)
                .put(new byte[5 * 8])
                .putInt(8)
                .putShort((short) 0)
                .putShort((short) 0)
                .putShort((short) 1)
                .putLong(2)
                .put((byte) 2);
    }

    /** A root, and a chain of nodes of which the last points to an object that is missing. */
    static SmallDump chain(int length) {
        var dump = new SmallDump(length + 2, 0).root(0x2000);
        IntStream.range(0, length).forEach(at -> dump.node(0x2000 + 16L * at, 0x2010 + 16L * at, 8));
        return dump;
    }

    SmallDump root(long id) {
        heap.put((byte) 0xff).putLong(id);
        return this;
    }

    SmallDump node(long id, long next, int statedLength) {
        heap.put((byte) 0x21)
                .putLong(id)
                .putInt(0)
                .putLong(NODE)
                .putInt(statedLength)
                .putLong(next);
        return this;
    }

    SmallDump ints(long id) {
        heap.put((byte) 0x23).putLong(id).putInt(0).putInt(2).put((byte) 10).putLong(7);
        return this;
    }

    byte[] bytes() {
        ByteBuffer out = ByteBuffer.allocate(heap.position() + 200)
                .put("JAVA PROFILE 1.0.2\0".getBytes(UTF_8))
                .putInt(8)
                .putLong(0);
        start(out, 1, 12).putLong(1).put("Node".getBytes(UTF_8));
        start(out, 1, 12).putLong(2).put("next".getBytes(UTF_8));
        start(out, 2, 24).putInt(1).putLong(NODE).putInt(0).putLong(1);
        start(out, 0x1c, heap.position()).put(heap.array(), 0, heap.position());
        return Arrays.copyOf(out.array(), start(out, 0x2c, 0).position());
    }

    private static ByteBuffer start(ByteBuffer out, int tag, int length) {
        return out.put((byte) tag).putInt(0).putInt(length);
    }
}
