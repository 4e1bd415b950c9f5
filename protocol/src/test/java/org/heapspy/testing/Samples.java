package org.heapspy.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.heapspy.model.Limits;
import org.heapspy.model.Run;
import org.heapspy.wire.Command;
import org.heapspy.wire.CommandReader;
import org.heapspy.wire.FrameAssembler;
import org.heapspy.wire.Handshake;
import org.heapspy.wire.MessageInput;
import org.heapspy.wire.MessageOutput;

/** The captures and traces made with the original GCspy, and what it decodes from them. */
public final class Samples {
    private Samples() {}

    public static List<String> captures() {
        return List.of(
                "dummy",
                "presentations",
                "mmtk-semispace",
                "quirks",
                "quirks-id-gap",
                "quirks-late-maxvar",
                "java-server");
    }

    public static byte[] bytes(String name) {
        try (InputStream in = Samples.class.getResourceAsStream("/gcspy/" + name)) {
            return (name.endsWith(".jsonl.gz") ? new GZIPInputStream(in) : in).readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<String> lines(String name) {
        return new String(bytes(name), UTF_8).lines().toList();
    }

    public static Path copy(String name, Path folder) {
        try {
            return Files.write(folder.resolve(name), bytes(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static MessageInput input(byte[] bytes) {
        return new MessageInput(Channels.newChannel(new ByteArrayInputStream(bytes)));
    }

    public static byte[] toArray(MessageOutput out) {
        byte[] bytes = new byte[out.bytes().remaining()];
        out.bytes().get(bytes);
        return bytes;
    }

    /** A capture, decoded. */
    public static Collected decoded(String name) {
        var collected = new Collected();
        try {
            MessageInput in = input(bytes(name + ".wire"));
            Run run = Handshake.readDescription(in, "wire", Handshake.readServerGreeting(in));
            collected.begin(run);
            var commands = new CommandReader(in, run.spaces(), Limits.MESSAGE_BYTES);
            var assembler = new FrameAssembler(run);
            for (Command command = commands.next(); command != null; command = commands.next()) {
                Optional.ofNullable(assembler.apply(command)).ifPresent(collected::frame);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return collected;
    }
}
