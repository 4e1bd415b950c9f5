package org.heapspy.gcspy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.util.Optional;
import org.heapspy.derive.DerivingSink;
import org.heapspy.model.Limits;
import org.heapspy.model.Run;
import org.heapspy.source.Sink;
import org.heapspy.wire.Command;
import org.heapspy.wire.CommandReader;
import org.heapspy.wire.Extension;
import org.heapspy.wire.FrameAssembler;
import org.heapspy.wire.Handshake;
import org.heapspy.wire.MessageInput;

/** Reads a {@code .wire} capture. */
public final class CaptureReader {
    private CaptureReader() {}

    public static void read(InputStream file, Sink sink) throws IOException {
        try (var deriving = new DerivingSink(sink)) {
            readFrames(file, deriving);
        }
    }

    private static void readFrames(InputStream file, Sink sink) throws IOException {
        var in = new MessageInput(Channels.newChannel(file));
        Run run = Extension.takenFrom(Handshake.readDescription(in, "gcspy-wire", Handshake.readServerGreeting(in)));
        sink.begin(run);
        var commands = new CommandReader(in, run.spaces(), Limits.MESSAGE_BYTES);
        var assembler = new FrameAssembler(run);
        for (Command command = commands.next(); command != Command.Signal.SHUTDOWN; command = commands.next()) {
            if (command == null) {
                assembler.requireBetweenSafepoints();
                return;
            }
            assembler.noticeOf(command).ifPresent(notice -> notice.accept(sink));
            Optional.ofNullable(assembler.apply(command)).ifPresent(sink::frame);
        }
    }
}
