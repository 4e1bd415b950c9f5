package org.heapspy.relay;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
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
    /** Frames not yet sent. One step of a JVM yields several frames, but the client gets only one frame per step. */
    private final Deque<Frame> unsent = new ArrayDeque<>();

    private Mode mode = Mode.STREAMING;
    private int framesOwed;
    private RunState delivered = RunState.CONNECTING;
    private volatile List<EventFilter> defaults = List.of();

    private enum Mode {
        /** Each frame is passed on as it comes. */
        STREAMING,
        /** The client has been told of a pause, and gets a frame only for a step. */
        STEPPING
    }

    /** While there is a client, the VM waits at least {@code delayMs} after each safepoint. */
    public LiveRelay(InetSocketAddress address, Control control, int delayMs) throws IOException {
        this(address, control, delayMs, Duration.ofSeconds(10));
    }

    LiveRelay(InetSocketAddress address, Control control, int delayMs, Duration stallLimit) throws IOException {
        super(address, stallLimit);
        this.control = control;
        this.delayMs = Math.min(delayMs, EventFilter.MAX_DELAY_MS);
    }

    @Override
    public void begin(Run run) {
        defaults = EventFilter.defaults(run.events().size());
        super.begin(run);
    }

    @Override
    public synchronized void stateChanged(RunState state) {
        delivered = state;
        sendDue();
        announcePause();
    }

    @Override
    synchronized void relay(Frame frame) {
        unsent.add(frame);
        sendDue();
    }

    @Override
    void clientJoined(ConnectedClient peer) {
        forward(defaults);
        commandReceived(peer.pausesAtStart() ? Command.Signal.PAUSE_REQUEST : Command.Signal.RESUME);
    }

    @Override
    void commandReceived(Command command) {
        if (command == Command.Signal.PAUSE_REQUEST) {
            control.pause();
            if (control.state() == RunState.PAUSED) {
                announcePause();
            }
        } else if (command == Command.Signal.PLAY_ONE) {
            step();
        } else if (command == Command.Signal.RESUME) {
            resume();
        } else if (command instanceof Command.Filters sent) {
            forward(sent.filters());
        }
    }

    @Override
    void clientLeft() {
        control.setFilters(defaults);
        resume();
    }

    private synchronized void step() {
        if (mode == Mode.STEPPING) {
            framesOwed++;
            sendDue();
        }
    }

    /** Drops any pending steps, since each would pause the VM again. */
    private synchronized void resume() {
        mode = Mode.STREAMING;
        framesOwed = 0;
        sendDue();
        control.resume();
    }

    private void sendDue() {
        if (mode == Mode.STREAMING) {
            while (!unsent.isEmpty()) {
                sendNext();
            }
            return;
        }
        // The client assumes that the VM is paused when a step's frame arrives, so hold the frame until it is.
        for (; framesOwed > 0 && !unsent.isEmpty() && delivered != RunState.PAUSING; framesOwed--) {
            sendNext();
        }
        if (framesOwed > 0 && !unsent.isEmpty()) {
            // The step has produced its frame, so pause now: an idle JVM might never reach another collection.
            control.pause();
        } else if (framesOwed > 0 && delivered == RunState.PAUSED) {
            delivered = RunState.PAUSING;
            control.step();
        }
    }

    private void sendNext() {
        Frame frame = unsent.removeFirst();
        ConnectedClient peer = endpoint().peer();
        if (peer != null) {
            send(peer, frame);
        }
    }

    private void forward(List<EventFilter> filters) {
        control.setFilters(filters.stream()
                .map(filter -> new EventFilter(
                        filter.enabled(), Math.max(delayMs, filter.delayMs()), filter.pause(), filter.period()))
                .toList());
    }

    // Tells the client of a pause once. The protocol does not repeat that message after each step.
    private synchronized void announcePause() {
        ConnectedClient peer = endpoint().peer();
        if (peer != null
                && mode == Mode.STREAMING
                && delivered == RunState.PAUSED
                && control.state() == RunState.PAUSED) {
            mode = Mode.STEPPING;
            peer.sendPaused();
        }
    }
}
