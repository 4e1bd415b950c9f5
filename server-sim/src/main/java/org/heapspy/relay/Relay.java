package org.heapspy.relay;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.Stream;
import org.heapspy.connection.Address;
import org.heapspy.endpoint.ConnectedClient;
import org.heapspy.endpoint.Endpoint;
import org.heapspy.model.Defect;
import org.heapspy.model.Frame;
import org.heapspy.model.Limits;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Safepoint;
import org.heapspy.source.Sink;
import org.heapspy.wire.Command;
import org.heapspy.wire.Extension;
import org.heapspy.wire.OriginalColours;
import org.jspecify.annotations.Nullable;

/** A sink that acts as a GCspy server. It binds its port at once, and accepts clients after {@link #begin}. */
public abstract sealed class Relay implements Sink, AutoCloseable permits Replay, LiveRelay {
    /** A stall limit for a server that can wait for its client as long as it takes. */
    public static final Duration NO_STALL_LIMIT = Duration.ofDays(365);

    private final Endpoint endpoint;
    private volatile @Nullable Run run;
    private volatile Defect.@Nullable FailedAssertion assertion;

    Relay(InetSocketAddress address, Duration stallLimit) throws IOException {
        endpoint = new Endpoint(address, stallLimit, new Endpoint.Host() {
            @Override
            public Run describe() {
                Run now = requireNonNull(run);
                return now.traits().has(RunTraits.Feature.LISTS_OBJECTS) ? Extension.offeredIn(now) : now;
            }

            @Override
            public void joined(ConnectedClient peer) {
                clientJoined(peer);
            }

            @Override
            public void command(Command command) {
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
        // A client gets the event list only once, so reserve an "Other" event for any that the source adds later.
        boolean needsSpare = described.traits().has(RunTraits.Feature.ADDS_EVENTS)
                && described.events().size() < Limits.EVENTS;
        run = described
                .withSpaces(
                        described.spaces().stream().map(OriginalColours::fit).toList())
                .withEvents(Stream.concat(
                                described.events().stream(), Stream.of("Other").filter(spare -> needsSpare))
                        .toList());
        endpoint.open();
    }

    @Override
    public final void report(Report report) {
        if (report instanceof Defect.FailedAssertion failed) {
            assertion = failed;
        } else if (report instanceof Defect.Crash crash && crash.ending() != Defect.Ending.OUTPUT_ENDS_IN_COLLECTION) {
            endpoint.hangUp();
        }
    }

    @Override
    public final void frame(Frame frame) {
        Safepoint at = frame.safepoint();
        int last = events() - 1;
        long[] counts = frame.counts();
        if (requireNonNull(run).traits().has(RunTraits.Feature.ADDS_EVENTS)) {
            counts = Arrays.copyOf(counts, last + 1);
            counts[last] = Arrays.stream(frame.counts()).skip(last).sum();
        }
        var sent = new Frame(
                new Safepoint(
                        at.index(),
                        Math.min(last, at.event()),
                        at.timeMicros(),
                        at.elapsedMicros(),
                        at.compensationMicros()),
                counts,
                frame.spaces().stream()
                        .map(space -> space.withLayout(OriginalColours.fit(space.layout())))
                        .toList(),
                frame.readings(),
                frame.narration(),
                frame.objects());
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

    /** The number of events announced to clients. */
    final int events() {
        return requireNonNull(run).events().size();
    }

    final void send(ConnectedClient peer, Frame frame) {
        Defect.FailedAssertion failed = assertion;
        if (failed != null && failed.safepoint() == frame.safepoint().index()) {
            peer.sendFault(failed.message(), failed.address());
        }
        peer.send(frame);
    }

    abstract void relay(Frame frame);

    void clientJoined(ConnectedClient peer) {}

    void commandReceived(Command command) {}

    void clientLeft() {}
}
