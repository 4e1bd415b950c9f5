package org.heapspy.endpoint;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.source.Threads;
import org.heapspy.wire.Command;
import org.heapspy.wire.CommandReader;
import org.heapspy.wire.CommandWriter;
import org.heapspy.wire.Extension;
import org.heapspy.wire.FrameSplitter;
import org.heapspy.wire.GarbledException;
import org.heapspy.wire.Handshake;
import org.heapspy.wire.MessageInput;
import org.heapspy.wire.MessageOutput;
import org.jspecify.annotations.Nullable;

/** One connected client. Sending never fails: a client that cannot be written to is dropped. */
public final class ConnectedClient {
    private static final int MAX_COMMAND_BYTES = 1 << 16;
    private static final Duration WRITE_LOCK_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration DISCONNECT_TIMEOUT = Duration.ofSeconds(6);

    /** How long to wait for an answer to the offer of the protocol extension. The original visualiser never answers. */
    private static final Duration ANSWER_TIMEOUT = Duration.ofMillis(500);

    private final ClientSocket socket;
    private final Run run;
    private volatile boolean pauseAtStart;
    private final SafepointGate gate;
    private final FrameSplitter splitter;
    private final MessageOutput out = new MessageOutput();
    private final Lock writing = new ReentrantLock(true);
    private final CountDownLatch disconnected = new CountDownLatch(1);
    private volatile Command.@Nullable Extend extension;

    ConnectedClient(ClientSocket socket, Run run, boolean pauseAtStart) {
        this.socket = socket;
        this.run = run;
        this.pauseAtStart = pauseAtStart;
        gate = new SafepointGate(run.events().size(), pauseAtStart, this::sendPaused);
        splitter = new FrameSplitter(run);
    }

    public SafepointGate gate() {
        return gate;
    }

    public boolean pausesAtStart() {
        return pauseAtStart;
    }

    public boolean wantsObjects() {
        Command.Extend taken = extension;
        return taken != null && taken.wantsObjects();
    }

    public void send(Frame frame) {
        write(() -> splitter.split(frame, extension, command -> CommandWriter.append(out, command)));
    }

    /** Sends a fault if the client supports the extension, and returns whether it does. A frame must follow. */
    public boolean sendFault(String message, long address) {
        if (extension != null) {
            write(() -> CommandWriter.append(out, new Command.Fault(message, address)));
        }
        return extension != null;
    }

    /** Accounts for the time of a frame that the client's filters leave out. */
    public void skip(Frame frame) {
        splitter.skip(frame);
    }

    /** Tells the client that the next frame has no objects because they exceed a limit. */
    public void sendObjectsPastLimit() {
        write(() -> CommandWriter.append(out, new Command.ListedObjects(true, null)));
    }

    public void sendPaused() {
        write(() -> CommandWriter.append(out, Command.Signal.PAUSED));
    }

    @Override
    public String toString() {
        return socket.remote();
    }

    void sendHandshake() throws IOException {
        socket.write(Handshake.serverOpening(run.withSpaces(run.spaces().stream()
                .map(FrameSplitter::withoutExtension)
                .map(FrameSplitter::sendable)
                .toList())));
    }

    /**
     * Obeys the client's commands until it disconnects. {@code ready} is called as soon as it is known whether the
     * client accepts the extension, and returns false to stop.
     */
    void listen(MessageInput in, BooleanSupplier ready, Consumer<Command> observer) throws IOException {
        var commands = new CommandReader(in, List.of(), MAX_COMMAND_BYTES);
        boolean offers = Extension.isOfferedIn(run);
        Command first = offers && socket.awaitInput(ANSWER_TIMEOUT) ? commands.next() : null;
        if (first instanceof Command.Extend answer) {
            extension = answer;
            if (answer.pauses()) {
                pauseAtStart = true;
                gate.requestPause();
            }
            first = null;
        }
        if (!ready.getAsBoolean()) {
            return;
        }
        for (Command command = first == null ? commands.next() : first; command != null; command = commands.next()) {
            if (command == Command.Signal.SHUTDOWN_REQUEST) {
                sendShutdown();
                return;
            } else if (offers && command instanceof Command.Extend answer) {
                extension = answer;
                if (answer.pauses()) {
                    obey(Command.Signal.PAUSE_REQUEST, observer);
                }
            } else {
                obey(command, observer);
            }
        }
    }

    void sendShutdown() {
        gate.release();
        try {
            if (!writing.tryLock(WRITE_LOCK_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)) {
                socket.close();
                return;
            }
            try {
                socket.writeLast(CommandWriter.encode(Command.Signal.SHUTDOWN));
            } finally {
                writing.unlock();
            }
        } catch (IOException e) {
            socket.close();
        } catch (InterruptedException e) {
            socket.close();
            Thread.currentThread().interrupt();
        }
    }

    void hangUp() {
        gate.release();
        try {
            socket.finish();
        } catch (IOException e) {
            socket.close();
        }
        awaitDisconnect();
    }

    void disconnected() {
        gate.release();
        socket.close();
        disconnected.countDown();
    }

    void awaitDisconnect() {
        Threads.await(disconnected, DISCONNECT_TIMEOUT);
    }

    private void obey(Command command, Consumer<Command> observer) throws GarbledException {
        gate.apply(command);
        observer.accept(command);
    }

    private void write(Runnable compose) {
        writing.lock();
        try {
            if (!gate.isReleased()) {
                out.clear();
                compose.run();
                socket.write(out);
            }
        } catch (IOException e) {
            gate.release();
            socket.close();
        } finally {
            writing.unlock();
        }
    }
}
