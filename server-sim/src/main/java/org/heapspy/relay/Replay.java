package org.heapspy.relay;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.concurrent.locks.LockSupport;
import org.heapspy.endpoint.ConnectedClient;
import org.heapspy.model.Frame;
import org.heapspy.model.Limits;
import org.heapspy.model.Readings;
import org.heapspy.model.Safepoint;
import org.jspecify.annotations.Nullable;

/** Serves a source that can be kept waiting without harm, such as a file. It applies filters and pauses by itself. */
public final class Replay extends Relay {
    private static final Duration IDLE_INTERVAL = Duration.ofMillis(100);

    /** What a replay does while it has no client. */
    public enum Unwatched {
        WAITS,
        WAITS_AT_START,
        IDLES
    }

    private final Unwatched unwatched;
    private final @Nullable Duration delay;
    private final boolean compensate;
    private final BitSet begun = new BitSet();
    private final long[] counts = new long[Limits.EVENTS];
    private @Nullable ConnectedClient served;

    /**
     * @param delay between safepoints, or null for the recorded pace
     * @param compensate whether the recorded pace leaves out the time that went into gathering data
     */
    public Replay(InetSocketAddress address, Unwatched unwatched, @Nullable Duration delay, boolean compensate)
            throws IOException {
        super(address, NO_STALL_LIMIT);
        this.unwatched = unwatched;
        this.delay = delay;
        this.compensate = compensate;
    }

    @Override
    void relay(Frame frame) {
        int event = frame.safepoint().event();
        // The frames before and after a pause count as one occurrence, so a filter's period sends both or neither.
        boolean secondHalf = begun.get(event) && frame.readings().phase() == Readings.Phase.AFTER;
        begun.set(event, frame.readings().phase() == Readings.Phase.BEFORE);
        long countSoFar = secondHalf ? counts[event] - 1 : counts[event]++;
        ConnectedClient peer = clientToServe();
        if (peer == null) {
            LockSupport.parkNanos(IDLE_INTERVAL.toNanos());
        } else if (peer.gate().transmits(event, countSoFar)) {
            if (served != null && !peer.gate().isStepping()) {
                peer.gate().sleep(intervalBefore(frame.safepoint()));
            }
            served = peer;
            send(peer, frame);
            peer.gate().pass(event);
        } else {
            peer.skip(frame);
        }
    }

    private @Nullable ConnectedClient clientToServe() {
        ConnectedClient peer = endpoint().peer();
        if (unwatched == Unwatched.WAITS || (unwatched == Unwatched.WAITS_AT_START && served == null)) {
            while (served == null || peer != served) {
                ConnectedClient arrived = endpoint().awaitPeer();
                if (arrived == null) {
                    return null;
                }
                arrived.gate().pauseIfAsked();
                peer = endpoint().peer();
                if (peer == arrived) {
                    break;
                }
            }
        }
        return peer;
    }

    private Duration intervalBefore(Safepoint safepoint) {
        long recorded = safepoint.elapsedMicros() - (compensate ? safepoint.compensationMicros() : 0);
        return delay != null ? delay : Duration.of(recorded, ChronoUnit.MICROS);
    }
}
