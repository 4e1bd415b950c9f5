package org.heapspy.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.Channels;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.heapspy.connection.Address;
import org.heapspy.model.DataType;
import org.heapspy.model.EventFilter;
import org.heapspy.model.Run;
import org.heapspy.source.Threads;
import org.heapspy.wire.Command;
import org.heapspy.wire.CommandReader;
import org.heapspy.wire.CommandWriter;
import org.heapspy.wire.Handshake;
import org.heapspy.wire.MessageInput;

/**
 * Behaves like the original C server. It serves one client at a time and leaves the rest queued. A step only sets a
 * flag, a shutdown request is answered only at a transmitted event, it never closes a socket, and any socket error
 * kills it.
 */
public final class UnforgivingServer implements AutoCloseable {
    public volatile String causeOfDeath;
    public volatile boolean paused;
    public volatile boolean connected;
    public volatile boolean idle;
    public final AtomicLong safepoints = new AtomicLong();
    /** Sent ahead of the next safepoint. */
    public final Queue<byte[]> injected = new ConcurrentLinkedQueue<>();

    private final ServerSocket listener = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final Run run;
    private final int tiles;
    private volatile List<EventFilter> filters = EventFilter.defaults(2);
    private volatile boolean pauseNow;
    private volatile boolean playOne;
    private volatile boolean shutdown;
    private volatile boolean closed;
    private volatile OutputStream out;

    public UnforgivingServer(int tiles) throws IOException {
        this.tiles = tiles;
        run = Heaps.run(tiles);
        mortal(this::serveClients);
        mortal(this::runVm);
    }

    public Address address() {
        return Address.of((InetSocketAddress) listener.getLocalSocketAddress());
    }

    /** The client has gone, and the VM is alive and gets on with its work. */
    public void assertLeftRunning() {
        eventually(() -> assertThat(connected && causeOfDeath == null)
                .as("still connected")
                .isFalse());
        idle = false;
        long before = safepoints.get();
        eventually(() -> assertThat(causeOfDeath != null || safepoints.get() > before + 20)
                .as("running")
                .isTrue());
        assertThat(causeOfDeath).isNull();
    }

    @Override
    public void close() throws IOException {
        closed = true;
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    private void serveClients() throws IOException {
        while (true) {
            Socket socket = listener.accept();
            sockets.add(socket);
            var in = new MessageInput(Channels.newChannel(socket.getInputStream()));
            pauseNow = Handshake.readClientGreeting(in);
            out = socket.getOutputStream();
            out.write(Samples.toArray(Handshake.serverOpening(run)));
            filters = EventFilter.defaults(2);
            connected = true;
            obey(new CommandReader(in, List.of(), 1 << 16));
            while (shutdown && !closed) {
                nap();
            }
            connected = false;
        }
    }

    private void obey(CommandReader commands) throws IOException {
        for (Command command = commands.next();
                command != null && !shutdown;
                command = shutdown ? null : commands.next()) {
            pauseNow |= command == Command.Signal.PAUSE_REQUEST;
            if (command == Command.Signal.PLAY_ONE) {
                playOne = true;
            } else if (command == Command.Signal.RESUME) {
                paused = false;
            } else if (command == Command.Signal.SHUTDOWN_REQUEST) {
                shutdown = true;
            } else if (command instanceof Command.Filters sent) {
                filters = sent.filters();
            }
        }
    }

    private void runVm() throws IOException {
        while (!closed) {
            nap();
            if (!idle) {
                long index = safepoints.getAndIncrement();
                EventFilter filter = filters.get((int) (index % 2));
                if (connected && filter.transmits(index / 2)) {
                    transmit(index);
                    pauseOrDelay(filter);
                }
            }
        }
    }

    private void transmit(long index) throws IOException {
        for (byte[] bytes = injected.poll(); bytes != null; bytes = injected.poll()) {
            out.write(bytes);
        }
        int[] values = new int[tiles];
        values[0] = (int) index;
        send(new Command.Values(0, 0, DataType.INT, values));
        send(new Command.Event((int) (index % 2), 1, 0));
    }

    private void pauseOrDelay(EventFilter filter) throws IOException {
        if ((pauseNow || filter.pause()) && !paused) {
            pauseNow = false;
            paused = true;
            send(Command.Signal.PAUSED);
        }
        while (paused && !playOne && !shutdown && !closed) {
            nap();
        }
        if (shutdown) {
            send(Command.Signal.SHUTDOWN);
            connected = false;
            paused = false;
            shutdown = false;
        } else if (paused) {
            playOne = false;
        }
    }

    private void send(Command command) throws IOException {
        out.write(Samples.toArray(CommandWriter.encode(command)));
    }

    private static void nap() {
        LockSupport.parkNanos(500_000);
    }

    private void mortal(Work work) {
        Threads.start("unforgiving server", () -> {
            try {
                work.run();
            } catch (IOException e) {
                causeOfDeath = closed ? causeOfDeath : e.toString();
                closed = true;
            }
        });
    }

    private interface Work {
        void run() throws IOException;
    }
}
