package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.zip.DeflaterOutputStream;
import org.heapspy.compose.Layouts;
import org.heapspy.model.Run;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamLayout;
import org.heapspy.testing.Samples;
import org.heapspy.wire.Command;
import org.heapspy.wire.CommandWriter;
import org.heapspy.wire.Handshake;
import org.heapspy.wire.MessageOutput;

/** Writes the least that each binary format takes, with one thing at a chosen size. */
final class BinaryFiles {
    private static final int ROOM = 1 << 20;

    private BinaryFiles() {}

    static byte[] capture(int spaces, int streams, int tiles, int events, int summaryValues, int infoBytes) {
        List<StreamLayout> streamLayouts = IntStream.range(0, streams)
                .mapToObj(id -> Layouts.number(id, "S" + id, 1, 0))
                .toList();
        List<SpaceLayout> layouts = IntStream.range(0, spaces)
                .mapToObj(id -> Layouts.space(id, "H" + id, "Tile", tiles, -1, 16, streamLayouts))
                .toList();
        MessageOutput out = Handshake.serverOpening(
                new Run("", "", "i".repeat(infoBytes), Collections.nCopies(events, "Event"), layouts, Map.of()));
        CommandWriter.append(out, new Command.Summary(0, 0, new int[summaryValues]));
        CommandWriter.append(out, new Command.Event(0, 0, 0));
        return Samples.toArray(CommandWriter.append(out, Command.Signal.SHUTDOWN));
    }

    /** Of classes alone, each of which extends the one before. */
    static byte[] dump(int superclasses) {
        ByteBuffer out = ByteBuffer.allocate(ROOM)
                .put("JAVA PROFILE 1.0.2\0".getBytes(UTF_8))
                .putInt(4)
                .putLong(0);
        out.put((byte) 0x0c).putInt(0).putInt(43 * (superclasses + 1));
        for (int above = 0; above <= superclasses; above++) {
            out.put((byte) 0x20)
                    .putInt(16 * (above + 1))
                    .putInt(0)
                    .putInt(16 * above)
                    .put(new byte[30]);
        }
        return written(out);
    }

    /** With one type of event, and a chunk of a type that has no meaning. */
    static byte[] tuningFork(int attributes, int chunkBytes) {
        ByteBuffer out = ByteBuffer.allocate(ROOM + chunkBytes)
                .putLong(0xcafefeed2bad4dfbL)
                .putInt(1)
                .putLong(0);
        out.putLong(0xdeadbeefcafebabeL).putInt(32 + 8 * attributes).putInt(4);
        out.putInt(1).put(new byte[12]).putInt(attributes).put(new byte[12 + 8 * attributes]);
        out.putLong(0xdeadbeefcafebabeL).putInt(chunkBytes).putInt(99);
        return written(out.position(out.position() + chunkBytes));
    }

    /** With one empty buffer. {@code sectionBytes} is the header's length after its fixed part. */
    static byte[] openJ9Trace(int sectionBytes, int bufferBytes) {
        int header = 44 + sectionBytes;
        ByteBuffer out = ByteBuffer.allocate(header + bufferBytes).put("UTTH".getBytes(UTF_8));
        out.putInt(header).putInt(5).putInt(0).putInt(bufferBytes).putInt(0x12345678);
        // All five sections lie in one place, where only the size of a pointer is set.
        IntStream.range(0, 5).forEach(section -> out.putInt(44));
        return out.putInt(44 + 40, 8)
                .putInt(header + 56, 64)
                .putInt(header + 60, 64)
                .array();
    }

    static byte[] cpuSnapshot(int methods, int settingsBytes) throws IOException {
        return snapshot(
                1,
                6 * methods,
                settingsBytes,
                out -> out.put((byte) 0)
                        .putInt(methods)
                        .put(new byte[6 * methods])
                        .putInt(0));
    }

    /** Of one class, whose instances come from a chain of calls. */
    static byte[] allocationSnapshot(int depth) throws IOException {
        return snapshot(4, 12 * depth, 0, out -> {
            out.putInt(1).putShort((short) 0).putLong(48).put((byte) 1).putInt(1);
            IntStream.rangeClosed(1, depth)
                    .forEach(level -> out.putInt(1).putInt(0).putInt(level < depth ? 1 : 0));
            out.put((byte) 0).putInt(1).putInt(3);
        });
    }

    private static byte[] snapshot(int type, int room, int settingsBytes, Consumer<ByteBuffer> body)
            throws IOException {
        ByteBuffer payload =
                ByteBuffer.allocate(ROOM + room).putInt(1).putLong(0).putLong(0);
        body.accept(payload);
        var packed = new ByteArrayOutputStream();
        try (var out = new DeflaterOutputStream(packed)) {
            out.write(written(payload));
        }
        return ByteBuffer.allocate(28 + packed.size() + settingsBytes)
                .put("nBpRoFiLeR\1\1".getBytes(UTF_8))
                .putInt(type)
                .putInt(packed.size())
                .putInt(payload.position())
                .put(packed.toByteArray())
                .putInt(settingsBytes)
                .array();
    }

    private static byte[] written(ByteBuffer out) {
        byte[] bytes = new byte[out.position()];
        out.get(0, bytes);
        return bytes;
    }
}
