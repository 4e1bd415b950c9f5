package org.heapspy.relay;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.heapspy.endpoint.ConnectedClient;
import org.heapspy.model.EventFilter;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.source.Control;
import org.heapspy.source.RunState;
import org.heapspy.wire.Command;

/** Serves a running VM. The client's pauses, steps and filters are passed on, and undone when it leaves. */
public final class LiveRelay extends Relay {
    private final Control control;
    private final int delayMs;
    private final AtomicBoolean pauseAnnounced = new AtomicBoolean();
    /** A JVM's step yields several frames, and a client takes one for each of its own. */
    private final Deque<Frame> unsent = new ArrayDeque<>();

    private int framesOwed;
    private volatile List<EventFilter> defaults = List.of();
    private volatile RunState delivered = RunState.CONNECTING;

    /** While there is a client, the VM waits at least {@code delayMs} after each safepoint. */
    public LiveRelay(InetSocketAddress address, Control control, int delayMs) throws IOException {
        super(address, Duration.ofSeconds(10));
        this.control = control;
        this.delayMs = Math.min(delayMs, EventFilter.MAX_DELAY_MS);
    }

    @Override
    public void begin(Run run) {
        defaults = EventFilter.defaults(run.events().size());
        super.begin(run);
    }

    @Override
    public void stateChanged(RunState state) {
        synchronized (unsent) {
            delivered = state;
            sendDue();
        }
        announcePause();
    }

    @Override
    void relay(Frame frame) {
        synchronized (unsent) {
            unsent.add(frame);
            sendDue();
        }
    }

    @Override
    void clientJoined(ConnectedClient peer) {
        synchronized (unsent) {
            unsent.clear();
            framesOwed = 0;
            pauseAnnounced.set(false);
        }
        forward(defaults);
        commandReceived(peer.pausesAtStart() ? Command.Signal.PAUSE_REQUEST : Command.Signal.RESUME);
    }

    @Override
    void commandReceived(Command command) {
        if (command == Command.Signal.PAUSE_REQUEST) {
            control.pause();
            announcePause();
        } else if (command == Command.Signal.PLAY_ONE && pauseAnnounced.get()) {
            synchronized (unsent) {
                framesOwed++;

                sendDue();
            }
        } else if (command == Command.Signal.RESUME) {
            synchronized (unsent) {
                pauseAnnounced.set(false);
                framesOwed = 0;
                sendDue();
            }
            control.resume();
        } else if (command instanceof Command.Filters sent) {
            forward(sent.filters());
        }
    }

    @Override
    void clientLeft() {
        control.setFilters(defaults);
        control.resume();
    }

    private void sendDue() {
        ConnectedClient peer = endpoint().peer();
        while (!unsent.isEmpty() && (peer == null || !pauseAnnounced.get() || framesOwed > 0)) {
            Frame frame = unsent.removeFirst();
            framesOwed = Math.max(0, framesOwed - 1);
            if (peer != null) {
                peer.send(frame);
            }
        }
        if (framesOwed > 0 && delivered == RunState.PAUSED) {
            delivered = RunState.PAUSING;
            control.step();
        }
    }

    private void forward(List<EventFilter> filters) {
        control.setFilters(filters.stream()
                .map(filter -> new EventFilter(
                        filter.enabled(), Math.max(delayMs, filter.delayMs()), filter.pause(), filter.period()))
                .toList());
    }

    // A step ends paused too, but the protocol says so only once.
    private void announcePause() {
        ConnectedClient peer = endpoint().peer();
        if (peer != null
                && delivered == RunState.PAUSED
                && control.state() == RunState.PAUSED
                && !pauseAnnounced.getAndSet(true)) {
            peer.sendPaused();
        }
    }
}
