package org.heapspy.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.heapspy.model.Limits;
import org.heapspy.model.Run;
import org.heapspy.model.SpaceLayout;

/** The messages with which a connection begins: a greeting each way, then the description of the heap. */
public final class Handshake {
    private static final int MAX_GREETING_BYTES = 1 << 16;

    private Handshake() {}

    public static MessageOutput clientGreeting(boolean pauseAtStart) {
        var out = new MessageOutput();
        return out.message(() -> {
            writeMagic(out);
            out.bool(pauseAtStart);
        });
    }

    /** Returns whether the client asks for a pause at the start. */
    public static boolean readClientGreeting(MessageInput in) throws IOException {
        readMagic(in);
        return in.bool();
    }

    /** The server's greeting and its description of the heap. */
    public static MessageOutput serverOpening(Run run) {
        var out = new MessageOutput();
        out.message(() -> {
            writeMagic(out);
            out.text(run.name());
        });
        out.message(() -> {
            out.i16(run.spaces().size());
            out.text(run.generalInfo());
            out.i16(run.events().size());
            run.events().forEach(out::text);
        });
        run.spaces().forEach(space -> out.message(() -> LayoutCodec.write(out, space)));
        return out;
    }

    /** Returns the server's name. */
    public static String readServerGreeting(MessageInput in) throws IOException {
        readMagic(in);
        return in.text();
    }

    /** Reads what follows the server's greeting. */
    public static Run readDescription(MessageInput in, String format, String serverName) throws IOException {
        enter(in, Limits.MESSAGE_BYTES);
        int spaceCount = GarbledException.checkCount(in.i16(), Limits.SPACES, "spaces");
        String generalInfo = in.text();
        List<String> events = LayoutCodec.readTexts(in, GarbledException.checkCount(in.i16(), Limits.EVENTS, "events"));
        List<SpaceLayout> spaces = new ArrayList<>();
        while (spaces.size() < spaceCount) {
            enter(in, Limits.MESSAGE_BYTES);
            spaces.add(LayoutCodec.read(in));
        }
        return new Run(format, serverName, generalInfo, events, spaces, Map.of());
    }

    /** Whether a file that starts with these bytes holds what a server sent. */
    public static boolean startsCapture(byte[] head) {
        byte[] magic = Wire.MAGIC.getBytes(UTF_8);
        int end = Integer.BYTES + magic.length;
        return head.length >= end && Arrays.equals(head, Integer.BYTES, end, magic, 0, magic.length);
    }

    private static void writeMagic(MessageOutput out) {
        out.text(Wire.MAGIC);
        out.i32(Wire.BYTE_ORDER_MARK);
    }

    private static void readMagic(MessageInput in) throws IOException {
        enter(in, MAX_GREETING_BYTES);
        if (!in.text().equals(Wire.MAGIC) || in.i32() != Wire.BYTE_ORDER_MARK) {
            throw new GarbledException("a greeting that is not GCspy's");
        }
    }

    private static void enter(MessageInput in, int maxBytes) throws IOException {
        if (!in.nextMessage(maxBytes)) {
            throw new EOFException();
        }
    }
}
