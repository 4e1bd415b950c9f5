package org.heapspy.open;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.heapspy.relay.LiveRelay;
import org.heapspy.relay.Relay;
import org.heapspy.relay.Replay;
import org.heapspy.source.ForwardingSink;
import org.heapspy.source.Source;
import org.jspecify.annotations.Nullable;

/** A GCspy server that sends what it is given as a sink, in the way that suits the kind of source. */
public final class SourceServer extends ForwardingSink implements AutoCloseable {
    private final Relay relay;

    /**
     * How a source is served.
     *
     * @param waitForClient whether a simulation is paused until the first client connects
     * @param delayMs between safepoints, or null for the source's own pace
     * @param compensate whether the time spent gathering data is left out of a recorded pace
     */
    public record Pacing(boolean waitForClient, @Nullable Integer delayMs, boolean compensate) {}

    private SourceServer(Relay relay) {
        super(relay);
        this.relay = relay;
    }

    public static SourceServer listen(InetSocketAddress address, SourceSpec spec, Source source, Pacing pacing)
            throws IOException {
        return new SourceServer(relayFor(address, spec, source, pacing));
    }

    /** As HOST:PORT. */
    public String address() {
        return relay.address().toString();
    }

    @Override
    public void close() {
        relay.close();
    }

    private static Relay relayFor(InetSocketAddress address, SourceSpec spec, Source source, Pacing pacing)
            throws IOException {
        Duration delay = Duration.ofMillis(requireNonNullElse(pacing.delayMs(), 0));
        if (spec.isVm()) {
            return new LiveRelay(address, source.control().orElseThrow(), (int) delay.toMillis());
        } else if (spec instanceof SourceSpec.Simulated) {
            return new Replay(
                    address,
                    pacing.waitForClient() ? Replay.Unwatched.WAITS_AT_START : Replay.Unwatched.IDLES,
                    delay,
                    pacing.compensate());
        }
        return new Replay(
                address, Replay.Unwatched.WAITS, pacing.delayMs() == null ? null : delay, pacing.compensate());
    }
}
