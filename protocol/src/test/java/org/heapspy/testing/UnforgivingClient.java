package org.heapspy.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.nio.channels.Channels;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.connection.Address;
import org.heapspy.model.Presentation;
import org.heapspy.model.Run;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamLayout;
import org.heapspy.wire.Command;
import org.heapspy.wire.CommandReader;
import org.heapspy.wire.Handshake;
import org.heapspy.wire.MessageInput;

/** Reads a server as the original visualiser does, and fails on whatever that refuses or crashes on. */
public final class UnforgivingClient {
    private static final int LARGEST_MESSAGE = 4 << 20;
    private static final Set<Integer> COLOURS = Stream.of(
                    "000000 0000ff 00ffff 404040 808080 00ff00 c0c0c0 ff00ff a0a0a0 000096 e6e6e6 ffc800 ffafaf ff0000 ffffff ffff00"
                            .split(" "))
            .map(hex -> Integer.parseInt(hex, 16))
            .collect(Collectors.toSet());

    private final Map<Integer, SpaceLayout> spaces = new HashMap<>();

    private UnforgivingClient() {}

    /** Returns the number of events, which it reads up to a limit. */
    public static int watch(Address server, int limit) throws IOException {
        try (var socket = new Socket(server.host(), server.port())) {
            socket.getOutputStream().write(Samples.toArray(Handshake.clientGreeting(false)));
            return new UnforgivingClient().read(new MessageInput(Channels.newChannel(socket.getInputStream())), limit);
        }
    }

    private int read(MessageInput in, int limit) throws IOException {
        Run run = Handshake.readDescription(in, "gcspy", Handshake.readServerGreeting(in));
        assertThat(run.spaces()).as("a main space").anyMatch(SpaceLayout::main);
        run.spaces().forEach(this::accept);
        var commands = new CommandReader(in, run.spaces(), LARGEST_MESSAGE);
        int events = 0;
        for (Command next = commands.next();
                next != Command.Signal.SHUTDOWN && events < limit;
                next = events < limit ? commands.next() : null) {
            assertThat(next).as("a command before the end").isNotNull();
            if (next instanceof Command.NewSpace resize) {
                accept(resize.layout());
            } else if (next instanceof Command.Values values) {
                check(values);
            } else if (next instanceof Command.Summary summary) {
                StreamLayout stream = streamOf(summary.space(), summary.stream());
                assertThat(summary.summary().length)
                        .as("the summary of %s", stream.name())
                        .isGreaterThanOrEqualTo(stream.isShare() ? 2 : 1);
            }
            events += next instanceof Command.Event ? 1 : 0;
        }
        return events;
    }

    private void accept(SpaceLayout space) {
        assertThat(COLOURS)
                .as("the colours that %s may have", space.name())
                .contains(space.streams().get(0).rgb());
        spaces.put(space.id(), space);
    }

    private void check(Command.Values values) {
        StreamLayout stream = streamOf(values.space(), values.stream());
        boolean unbounded = Set.of(Presentation.MAX_VAR, Presentation.PLUS).contains(stream.presentation());
        assertThat(values.tiles().length()).isEqualTo(spaces.get(values.space()).tiles());
        assertThat(Arrays.stream(values.tiles().array())
                        .filter(value -> value < stream.min() || (value > stream.max() && !unbounded))
                        .findAny())
                .as("a value outside the range of %s", stream.name())
                .isEmpty();
    }

    private StreamLayout streamOf(int space, int stream) {
        return spaces.get(space).streams().get(spaces.get(space).positionOf(stream));
    }
}
