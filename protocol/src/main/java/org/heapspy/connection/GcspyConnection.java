package org.heapspy.connection;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.heapspy.derive.DerivingSink;
import org.heapspy.source.Control;
import org.heapspy.source.RunState;
import org.heapspy.source.Sink;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.source.Suspension;
import org.heapspy.source.Threads;
import org.heapspy.wire.Command;

/** A live GCspy server as a source. Every exit path disconnects in the only way that the original server survives. */
public final class GcspyConnection implements Source {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(8);
    private static final Duration TICK = Duration.ofMillis(100);
    private static final Duration QUIET = Duration.ofMillis(500);
    private static final Duration PLACE_IN_QUEUE = Duration.ofDays(365);

    private final Supplier<Address> address;
    private final Duration timeout;
    private final Duration leavingPatience;
    private final ServerChannel channel = new ServerChannel();
    private final DeliveryQueue deliveryQueue = new DeliveryQueue();
    private final ServerControl control;
    private final Receiver receiver;
    private final Thread exitHook = Threads.named("exit").newThread(this::close);
    private final AtomicBoolean claimed = new AtomicBoolean();
    private final AtomicBoolean leaving = new AtomicBoolean();
    private final CountDownLatch left = new CountDownLatch(1);
    private boolean inProcess;
    private RunState announced = RunState.CONNECTING;

    public GcspyConnection(Address address, boolean pauseAtStart) {
        this(() -> address, pauseAtStart, DEFAULT_TIMEOUT);
    }

    /** For a server in this process, which is suspended along with it and reports its own collections. Its address is not known until the connection runs. */
    public static GcspyConnection inProcess(Supplier<Address> address, boolean pauseAtStart) {
        var connection = new GcspyConnection(address, pauseAtStart, DEFAULT_TIMEOUT);
        connection.inProcess = true;
        return connection;
    }

    /**
     * For interactive use. A server that lists its objects starts paused, so that it can be stepped, and a failed
     * assertion pauses any server.
     */
    public static GcspyConnection forDebugging(Address address, boolean pauseAtStart) {
        var connection = new GcspyConnection(address, pauseAtStart);
        connection.control.debug();
        return connection;
    }

    GcspyConnection(Supplier<Address> address, boolean pauseAtStart, Duration timeout) {
        this.address = address;
        this.timeout = timeout;
        leavingPatience = timeout.dividedBy(3);
        control = new ServerControl(pauseAtStart, channel::send, this::announceState);
        receiver = new Receiver(pauseAtStart, timeout, channel, control, deliveryQueue);
    }

    @Override
    public Optional<Control> control() {
        return Optional.of(control);
    }

    @Override
    public void askForObjects(boolean wanted) {
        control.askForObjects(wanted);
    }

    @Override
    public boolean hasGone() {
        return receiver.serverHasGone();
    }

    @Override
    public void run(Sink sink) throws SourceException {
        if (!claimed.compareAndSet(false, true)) {
            return;
        } else if (!Threads.tryOnExit(exitHook)) {
            // The JVM is already exiting, so no hook could disconnect from the server cleanly. Do not connect.
            leaving.set(true);
            left.countDown();
            return;
        }
        Threads.start("receiver", () -> receiver.run(address.get()));
        var release = new Release();
        if (!inProcess) {
            Suspension.add(release);
        }
        try (var deriving = new DerivingSink(sink)) {
            deliver(inProcess ? sink : deriving);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            close();
            if (!inProcess) {
                Suspension.remove(release);
            }
        }
    }

    @Override
    public void close() {
        deliveryQueue.abandon();
        if (claimed.compareAndSet(false, true)) {
            leaving.set(true);
            left.countDown();
        } else if (leaving.compareAndSet(false, true)) {
            Threads.start("leaving", this::leave);
        }
        Threads.await(left, PLACE_IN_QUEUE);
    }

    private void deliver(Sink sink) throws SourceException, InterruptedException {
        var errors = new ConnectionErrors(address.get());
        boolean stallReported = false;
        for (Consumer<Sink> delivery = deliveryQueue.take(TICK);
                delivery != null;
                delivery = deliveryQueue.take(TICK)) {
            delivery.accept(sink);
            if (receiver.silence().compareTo(timeout) < 0) {
                continue;
            }
            if (receiver.stage() == Receiver.Stage.AWAITING_GREETING) {
                throw channel.answered() ? errors.notGcspy() : errors.silent(timeout);
            } else if (control.state() == RunState.CONNECTING) {
                throw errors.cutOff(0);
            } else if (receiver.midSafepoint() && !stallReported) {
                stallReported = true;
                sink.warning(errors.stalled());
            }
        }
    }

    // The control calls this under its lock, so states are posted in the order in which they occurred.
    private void announceState() {
        RunState state = control.state();
        if (state != announced) {
            announced = state;
            deliveryQueue.post(sink -> sink.stateChanged(state));
        }
    }

    private void leave() {
        try {
            if (channel.isConnected() && !receiver.awaitGreeting(QUIET) && !channel.answered()) {
                // Closing a connection that is still in the server's accept queue would kill the server, so keep it
                // open until this process exits.
                left.countDown();
                receiver.awaitGreeting(PLACE_IN_QUEUE);
            }
            if (receiver.stage() == Receiver.Stage.GREETED && !shutDownWhilePaused()) {
                resumeAndHalfClose();
            }
        } finally {
            channel.close();
            left.countDown();
            Threads.cancelOnExit(exitHook);
        }
    }

    private boolean shutDownWhilePaused() {
        if (!control.pauseToLeave(leavingPatience)) {
            return false;
        }
        channel.send(Command.Signal.SHUTDOWN_REQUEST);
        return receiver.awaitEnd(timeout);
    }

    private void resumeAndHalfClose() {
        channel.send(Command.Signal.RESUME);
        channel.halfClose();
        awaitQuiet(QUIET, timeout);
    }

    private void awaitQuiet(Duration quiet, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        boolean ended = receiver.awaitEnd(quiet);
        while (!ended && receiver.silence().compareTo(quiet) < 0 && System.nanoTime() - deadline < 0) {
            ended = receiver.awaitEnd(TICK);
        }
    }

    /** A server blocks when its client stops reading, so it is told to send nothing while heapspy is suspended. */
    private final class Release implements Suspension.Listener {
        @Override
        public void suspending() {
            Duration quiet = QUIET.plus(control.pendingDelay());
            control.setSuspended(true);
            awaitQuiet(quiet, leavingPatience.plus(quiet));
        }

        @Override
        public void continued() {
            if (control.state() != RunState.CONNECTING) {
                deliveryQueue.post(sink -> sink.warning(new ConnectionErrors(address.get()).suspended()));
            }
            control.setSuspended(false);
        }
    }
}
