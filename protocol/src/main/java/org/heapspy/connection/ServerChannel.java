package org.heapspy.connection;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.heapspy.source.Threads;
import org.heapspy.wire.Command;
import org.heapspy.wire.CommandWriter;
import org.heapspy.wire.MessageOutput;
import org.jspecify.annotations.Nullable;

/**
 * The socket to a server. Only this package's own threads touch it, because an interrupt closes a channel, and a
 * close at the wrong time kills the original server.
 */
final class ServerChannel implements ReadableByteChannel {
    private final ExecutorService sender = Executors.newSingleThreadExecutor(Threads.named("sender"));
    private volatile @Nullable SocketChannel socket;
    private volatile boolean closed;
    private volatile boolean answered;

    void connect(InetSocketAddress server, Duration timeout) throws IOException {
        SocketChannel opened = SocketChannel.open();
        socket = opened;
        if (closed) {
            opened.close();
        }
        opened.setOption(StandardSocketOptions.TCP_NODELAY, true);
        opened.socket().connect(server, (int) timeout.toMillis());
    }

    boolean isConnected() {
        SocketChannel current = socket;
        return current != null && current.isConnected();
    }

    /** Whether the server has sent anything. */
    boolean answered() {
        return answered;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        int count = requireNonNull(socket).read(into);
        if (count > 0) {
            answered = true;
        }
        return count;
    }

    void send(Command command) {
        send(CommandWriter.encode(command));
    }

    void send(MessageOutput message) {
        later(channel -> channel.write(message.bytes()));
    }

    void halfClose() {
        later(SocketChannel::shutdownOutput);
    }

    @Override
    public boolean isOpen() {
        return !closed;
    }

    @Override
    public synchronized void close() {
        closed = true;
        sender.shutdown();
        SocketChannel current = socket;
        if (current != null) {
            attempt(current, SocketChannel::close);
        }
    }

    private synchronized void later(SocketAction action) {
        if (!closed) {
            sender.execute(() -> attempt(requireNonNull(socket), action));
        }
    }

    private static void attempt(SocketChannel channel, SocketAction action) {
        try {
            action.apply(channel);
        } catch (IOException ignored) {
            // The reader reports the broken connection, after it has read the data that is still on its way.
        }
    }

    private interface SocketAction {
        void apply(SocketChannel channel) throws IOException;
    }
}
