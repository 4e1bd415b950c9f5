package org.heapspy.connection;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.heapspy.model.Defect;
import org.heapspy.model.Frame;
import org.heapspy.model.Limits;
import org.heapspy.model.Run;
import org.heapspy.source.RunState;
import org.heapspy.source.SourceException;
import org.heapspy.source.Threads;
import org.heapspy.source.Warning;
import org.heapspy.wire.Command;
import org.heapspy.wire.CommandReader;
import org.heapspy.wire.Extension;
import org.heapspy.wire.FrameAssembler;
import org.heapspy.wire.GarbledException;
import org.heapspy.wire.Handshake;
import org.heapspy.wire.MessageInput;
import org.jspecify.annotations.Nullable;

/**
 * Reads a server's messages. It keeps reading after an error and while disconnecting, because the server would
 * otherwise block or die.
 */
final class Receiver {

    private static final Duration BUSY_RECHECK = Duration.ofMillis(100);
    private static final int BUSY_RECHECKS = 20;

    /** The progress of the connection. A careful disconnect is needed only from {@code GREETED} on. */
    enum Stage {
        CONNECTING,
        AWAITING_GREETING,
        GREETED
    }

    private final boolean pauseAtStart;
    private final Duration timeout;
    private final ServerChannel channel;
    private final ReadAhead readAhead;
    private final MessageInput in;
    private final ServerControl control;
    private final DeliveryQueue deliveryQueue;

    private final CountDownLatch done = new CountDownLatch(1);
    private final CountDownLatch greetedOrDone = new CountDownLatch(1);
    private volatile Stage stage = Stage.CONNECTING;
    private volatile boolean midSafepoint;
    private volatile @Nullable InetSocketAddress connectedTo;
    private volatile Set<String> listeners = Set.of();
    private volatile boolean cutOff;
    private long frames;
    /** Null until the run has begun, and then empty until its first safepoint. */
    private @Nullable String lastEvent;

    Receiver(
            boolean pauseAtStart,
            Duration timeout,
            ServerChannel channel,
            ServerControl control,
            DeliveryQueue deliveryQueue) {

        this.pauseAtStart = pauseAtStart;
        this.timeout = timeout;
        this.channel = channel;
        readAhead = new ReadAhead(channel);
        in = MessageInput.from(readAhead);
        this.control = control;
        this.deliveryQueue = deliveryQueue;
    }

    Stage stage() {
        return stage;
    }

    Duration silence() {
        return readAhead.silence();
    }

    /** Needs no lock: it is called only after seconds of silence, when the reading thread has long been blocked. */
    boolean midSafepoint() {
        return midSafepoint || in.inMessage();
    }

    /** If the system does not list sockets, a broken connection is taken to mean that the server has exited. */
    boolean serverHasGone() {
        InetSocketAddress server = connectedTo;
        return (server == null || listeners.isEmpty())
                ? cutOff
                : !LocalSockets.listeners(server).containsAll(listeners);
    }

    boolean awaitEnd(Duration patience) {
        return Threads.await(done, patience);
    }

    boolean awaitGreeting(Duration patience) {
        return Threads.await(greetedOrDone, patience);
    }

    void run(Address address) {
        try {
            connect(address);
            readServer(address);
        } catch (SourceException e) {
            deliveryQueue.finish(e);
        } finally {
            control.ended();
            channel.close();
            readAhead.end();
            deliveryQueue.finish(null);
            done.countDown();
            greetedOrDone.countDown();
        }
    }

    private void connect(Address address) throws SourceException {
        var errors = new ConnectionErrors(address);
        var server = new InetSocketAddress(address.host(), address.port());
        if (server.isUnresolved()) {
            throw errors.unknownHost();
        }
        // The previous client may still be disconnecting.
        for (int check = 0; channel.isOpen() && LocalSockets.hasClient(server); check++) {
            if (check == BUSY_RECHECKS) {
                throw errors.servingLocalClient();
            }
            LockSupport.parkNanos(BUSY_RECHECK.toNanos());
        }
        listeners = LocalSockets.listeners(server);
        try {
            channel.connect(server, timeout);
            connectedTo = server;
            listeners = listeners.isEmpty() ? LocalSockets.listeners(server) : listeners;
        } catch (IOException e) {
            throw errors.unreachable(e, timeout);
        }
        stage = Stage.AWAITING_GREETING;
        channel.send(Handshake.clientGreeting(pauseAtStart));
    }

    private void readServer(Address address) throws SourceException {
        var errors = new ConnectionErrors(address);

        String name;
        try {
            name = Handshake.readServerGreeting(in);
        } catch (IOException e) {
            throw channel.answered() ? errors.notGcspy() : errors.hungUp();
        }
        stage = Stage.GREETED;
        greetedOrDone.countDown();
        SourceException fault;
        try {
            Run described = Handshake.readDescription(in, "gcspy", name).withFact("Address", address.toString());
            Run run = Extension.takenFrom(described);
            if (Extension.isOfferedIn(described)) {
                control.extend(run);
            }
            if (!receive(run)) {
                reportCrash(Defect.Ending.BETWEEN_SAFEPOINTS);
                Warning unfinished = errors.noShutdown(frames);
                deliveryQueue.post(sink -> sink.warning(unfinished));
            }
            return;
        } catch (GarbledException e) {
            fault = errors.garbled(e, frames);
        } catch (IOException e) {
            reportCrash(Defect.Ending.WHILE_SENDING);
            throw errors.cutOff(frames);
        } catch (OutOfMemoryError e) {
            fault = SourceException.outOfMemory(address.toString(), e);
        } catch (RuntimeException | InterruptedException e) {
            fault = new SourceException(
                    "heapspy failed while reading " + address + " (" + e + "). Please report this.", e);
        }
        if (control.state() == RunState.CONNECTING) {
            control.opened(0);
        }
        deliveryQueue.finish(fault);
        listenForSignals();
    }

    private void reportCrash(Defect.Ending ending) {
        cutOff = true;
        if (lastEvent != null) {
            var crash = new Defect.Crash(frames - 1, lastEvent, ending);
            deliveryQueue.post(sink -> sink.report(crash));
        }
    }

    /** Returns whether the server ended with a shutdown message. */
    private boolean receive(Run run) throws IOException, InterruptedException {
        var commands = new CommandReader(in, run.spaces(), Limits.MESSAGE_BYTES);
        var assembler = new FrameAssembler(run);
        deliveryQueue.post(sink -> sink.begin(run));
        lastEvent = "";
        control.opened(run.events().size());
        while (true) {
            Command command = next(commands, assembler);
            if (command == null || command == Command.Signal.SHUTDOWN) {
                return command != null;
            }
            assembler.noticeOf(command).ifPresent(deliveryQueue::post);
            Frame frame = assembler.apply(command);
            if (frame != null) {
                frames++;
                lastEvent = run.nameOf(frame);
                deliveryQueue.postFrame(frame);
            }
            steer(command);
        }
    }

    private @Nullable Command next(CommandReader commands, FrameAssembler assembler) throws IOException {
        midSafepoint = assembler.midSafepoint();
        try {
            Command command = commands.next();
            if (command == null && assembler.midSafepoint()) {
                throw new EOFException();
            }
            return command;
        } catch (SocketException reset) {
            // A VM that exits without reading one of our commands resets the connection.
            if (in.inMessage() || assembler.midSafepoint()) {
                throw reset;
            }
            return null;
        }
    }

    private void steer(Command command) {
        if (command == Command.Signal.PAUSED) {
            control.pausedArrived();
        } else if (command instanceof Command.Event event) {
            control.eventArrived(event.event());
        } else if (command instanceof Command.Fault) {
            control.faultArrived();
        }
    }

    /**
     * After a fault, reads only the signals and events needed to disconnect. If framing is lost, discards the input.
     */
    private void listenForSignals() {
        try {
            try {
                for (Command signal = CommandReader.nextSignal(in);
                        signal != null;
                        signal = CommandReader.nextSignal(in)) {
                    if (signal == Command.Signal.SHUTDOWN) {
                        return;
                    }
                    steer(signal);
                }
            } catch (GarbledException framingLost) {
                in.drain();
            }
        } catch (IOException ignored) {
            // The connection has ended, which is what this method waits for.
        }
    }
}
