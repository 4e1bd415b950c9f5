package org.heapspy.endpoint;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.heapspy.model.Run;
import org.heapspy.source.Threads;
import org.heapspy.wire.Command;
import org.heapspy.wire.Handshake;
import org.heapspy.wire.MessageInput;
import org.jspecify.annotations.Nullable;

/** A listening socket that serves one client at a time, and turns others away. */
public final class Endpoint implements AutoCloseable {
    private static final int MAX_CONNECTIONS = 16;
    private static final Duration SLOT_TIMEOUT = Duration.ofSeconds(1);

    /** What the endpoint serves. It is called on the clients' threads. */
    public interface Host {
        /** The heap as it is now. */
        Run describe();

        default void joined(ConnectedClient peer) {}

        default void command(Command command) {}

        default void left(ConnectedClient peer) {}
    }

    private final ServerSocket socket = new ServerSocket();
    private final Host host;
    private final Duration stallLimit;
    private final Semaphore connections = new Semaphore(MAX_CONNECTIONS);
    private final Semaphore clientSlot = new Semaphore(1);
    private volatile @Nullable ConnectedClient current;
    private @Nullable ConnectedClient unclaimed;

    /** Binds at once, and accepts from {@link #open} on. A client that reads nothing for {@code stallLimit} is dropped. */
    public Endpoint(InetSocketAddress address, Duration stallLimit, Host host) throws IOException {
        this.host = host;
        this.stallLimit = stallLimit;
        try {
            socket.bind(address);
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    public void open() {
        Threads.start("listener", this::acceptAll);
    }

    public InetSocketAddress address() {
        return (InetSocketAddress) socket.getLocalSocketAddress();
    }

    /** The client being served, if there is one. */
    public @Nullable ConnectedClient peer() {
        ConnectedClient peer = current;
        return peer == null || peer.gate().isReleased() ? null : peer;
    }

    /** Waits for a client, which may already have left. Null if the endpoint closes or the thread is interrupted. */
    public synchronized @Nullable ConnectedClient awaitPeer() {
        try {
            while (unclaimed == null && peer() == null && !socket.isClosed()) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        ConnectedClient arrived = unclaimed == null ? peer() : unclaimed;
        unclaimed = null;
        return socket.isClosed() ? null : arrived;
    }

    /** Stops listening, and tells the client that the run is over. */
    @Override
    public void close() {
        synchronized (this) {
            ClientSocket.closeQuietly(socket);
            notifyAll();
        }
        ConnectedClient peer = current;
        if (peer != null) {
            peer.sendShutdown();
            peer.awaitDisconnect();
        }
    }

    /** Closes the connection without a shutdown message, like a VM that has crashed. */
    public void hangUp() {
        ConnectedClient peer = current;
        if (peer != null) {
            peer.hangUp();
        }
    }

    private void acceptAll() {
        while (!socket.isClosed()) {
            try {
                Socket client = socket.accept();
                if (connections.tryAcquire()) {
                    Threads.start("client", () -> handleConnection(client));
                } else {
                    client.close();
                }
            } catch (IOException closedOrOutOfFiles) {
                LockSupport.parkNanos(SLOT_TIMEOUT.toNanos());
            }
        }
    }

    private void handleConnection(Socket client) {
        try (client) {
            var socket = new ClientSocket(client, stallLimit);
            Threads.start("client deadlines", socket::closeAtDeadline);
            var in = new MessageInput(socket);
            boolean pauseAtStart = Handshake.readClientGreeting(in);
            socket.handshakeReceived();
            if (clientSlot.tryAcquire(SLOT_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)) {
                try {
                    serve(new ConnectedClient(socket, host.describe(), pauseAtStart), in);
                } finally {
                    clientSlot.release();
                }
            }
        } catch (IOException | InterruptedException ignored) {
            // A client that disconnects or sends invalid data is dropped, and the VM carries on.
        } finally {
            connections.release();
        }
    }

    private void serve(ConnectedClient peer, MessageInput in) throws IOException {
        try {
            peer.sendHandshake();
            peer.listen(in, () -> admit(peer), host::command);
        } finally {
            current = null;
            peer.disconnected();
            host.left(peer);
        }
    }

    private boolean admit(ConnectedClient peer) {
        synchronized (this) {
            if (socket.isClosed()) {
                // The client has received the handshake, so it would report a crash if no shutdown message followed.
                peer.sendShutdown();
                return false;
            }
            current = peer;
            unclaimed = peer;
            notifyAll();
        }
        host.joined(peer);
        return true;
    }
}
