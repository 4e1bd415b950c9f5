package org.heapspy.relay;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.heapspy.connection.Address;
import org.heapspy.endpoint.ConnectedClient;
import org.heapspy.endpoint.Endpoint;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.model.Space;
import org.heapspy.source.Sink;
import org.heapspy.wire.Command;
import org.heapspy.wire.OriginalColours;
import org.jspecify.annotations.Nullable;

/** A sink that is a GCspy server. It binds when it is made, and takes clients once the source has begun. */
public abstract sealed class Relay implements Sink, AutoCloseable permits Replay, LiveRelay {
    private final Endpoint endpoint;
    private volatile @Nullable Run run;

    Relay(InetSocketAddress address, Duration stallLimit) throws IOException {
        endpoint = new Endpoint(address, stallLimit, new Endpoint.Host() {
            @Override
            public Run describe() {
                return requireNonNull(run);
            }

            @Override
            public void joined(ConnectedClient peer) {
                clientJoined(peer);
            }

            @Override
            public void command(ConnectedClient peer, Command command) {
                commandReceived(command);
            }

            @Override
            public void left(ConnectedClient peer) {
                clientLeft();
            }
        });
    }

    public final Address address() {
        return Address.of(endpoint.address());
    }

    @Override
    public void begin(Run described) {
        run = described.withSpaces(
                described.spaces().stream().map(OriginalColours::fit).toList());
        endpoint.open();
    }

    @Override
    public final void frame(Frame frame) {
        var sent = new Frame(
                frame.safepoint(),
                frame.counts(),
                frame.spaces().stream()
                        .map(space -> new Space(
                                OriginalColours.fit(space.layout()),
                                space.info(),
                                space.control(),
                                space.streams(),
                                space.accuracy()))
                        .toList(),
                frame.readings(),
                frame.narration());
        run = requireNonNull(run).withSpaces(sent.layouts());
        relay(sent);
    }

    @Override
    public final void close() {
        endpoint.close();
    }

    final Endpoint endpoint() {
        return endpoint;
    }

    abstract void relay(Frame frame);

    void clientJoined(ConnectedClient peer) {}

    void commandReceived(Command command) {}

    void clientLeft() {}
}
