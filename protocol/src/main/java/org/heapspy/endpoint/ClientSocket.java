package org.heapspy.endpoint;

import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import jdk.net.ExtendedSocketOptions;
import org.heapspy.wire.MessageOutput;

/**
 * A client's socket, with deadlines that keep a bad client from stalling the VM. It uses streams, because interrupting
 * the VM's thread would close a channel. A separate thread enforces the deadlines, because the reading thread also
 * writes, and so may block on a writer's lock.
 */
final class ClientSocket implements ReadableByteChannel {
    private static final Duration POLL = Duration.ofMillis(200);
    private static final int CHUNK_BYTES = 64 << 10;
    private static final int PROBE_SECONDS = 5;
    private static final Duration HANDSHAKE_TIMEOUT = Duration.ofSeconds(5);

    private final Socket socket;
    private final Duration stallLimit;
    private final byte[] incoming = new byte[4096];
    private volatile Optional<Long> deadline = after(HANDSHAKE_TIMEOUT);

    ClientSocket(Socket socket, Duration stallLimit) throws IOException {
        this.socket = socket;
        this.stallLimit = stallLimit;
        socket.setTcpNoDelay(true);
        // Without probes, a client whose machine vanished would keep the VM paused for ever.
        socket.setKeepAlive(true);
        for (var option : List.of(ExtendedSocketOptions.TCP_KEEPIDLE, ExtendedSocketOptions.TCP_KEEPINTERVAL)) {
            if (socket.supportedOptions().contains(option)) {
                socket.setOption(option, PROBE_SECONDS);
            }
        }
    }

    void handshakeReceived() {
        deadline = Optional.empty();
    }

    String remote() {
        return String.valueOf(socket.getRemoteSocketAddress());
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        int count = socket.getInputStream().read(incoming, 0, Math.min(incoming.length, into.remaining()));
        into.put(incoming, 0, Math.max(0, count));
        return count;
    }

    /** Waits for input, and returns whether any arrived in time. */
    boolean awaitInput(Duration patience) throws IOException {
        long end = System.nanoTime() + patience.toNanos();
        while (socket.getInputStream().available() == 0 && System.nanoTime() - end < 0) {
            LockSupport.parkNanos(1_000_000);
        }
        return socket.getInputStream().available() > 0;
    }

    /** Closes the socket when a deadline passes, which aborts any blocked read or write. Returns once it is closed. */
    void closeAtDeadline() {
        while (isOpen()
                && deadline.filter(nanos -> System.nanoTime() - nanos > 0).isEmpty()) {
            LockSupport.parkNanos(POLL.toNanos());
        }
        close();
    }

    void write(MessageOutput messages) throws IOException {
        write(messages, stallLimit);
    }

    /** The stall limit may be endless, so the last message has a deadline of its own. */
    void writeLast(MessageOutput messages) throws IOException {
        write(messages, HANDSHAKE_TIMEOUT);
        finish();
    }

    private void write(MessageOutput messages, Duration limit) throws IOException {
        ByteBuffer bytes = messages.bytes();
        for (int at = 0; at < bytes.limit(); at += CHUNK_BYTES) {
            deadline = after(limit);
            socket.getOutputStream()
                    .write(bytes.array(), bytes.arrayOffset() + at, Math.min(CHUNK_BYTES, bytes.limit() - at));
        }
        deadline = Optional.empty();
    }

    /** Closes the output, and gives the client time to read the rest and disconnect. */
    void finish() throws IOException {
        socket.shutdownOutput();
        deadline = after(HANDSHAKE_TIMEOUT);
    }

    @Override
    public boolean isOpen() {
        return !socket.isClosed();
    }

    @Override
    public void close() {
        closeQuietly(socket);
    }

    static void closeQuietly(Closeable socket) {
        try {
            socket.close();
        } catch (IOException ignored) {
            // The socket is unusable either way.
        }
    }

    private static Optional<Long> after(Duration limit) {
        return Optional.of(System.nanoTime() + limit.toNanos());
    }
}
