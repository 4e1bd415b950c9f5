package org.heapspy.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.SplittableRandom;
import org.heapspy.connection.Address;
import org.heapspy.model.DataType;
import org.heapspy.model.Run;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;
import org.heapspy.wire.Command;
import org.heapspy.wire.CommandWriter;
import org.heapspy.wire.Handshake;
import org.heapspy.wire.MessageOutput;

/** A GCspy server that sends the {@link Load} as fast as its client takes it. It changes the values in its send buffer, to stay cheap. */
public final class Firehose implements Closeable {
    /** A message ends with a zero and a mark. */
    private static final int MESSAGE_TAIL_BYTES = 5;

    private final ServerSocketChannel listener =
            ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    private final SplittableRandom random = new SplittableRandom(2);
    private final int tiles;
    private final Run run;
    private final ByteBuffer safepoint;
    private final int[] valuesAt = new int[Load.STREAMS];

    Firehose(int tiles) throws IOException {
        this.tiles = tiles;
        var load = new Load(tiles);
        run = load.run();
        Space space = load.next().spaces().get(0);
        var out = new MessageOutput();
        for (int stream = 0; stream < Load.STREAMS; stream++) {
            StreamData data = space.streams().get(stream);
            CommandWriter.append(out, new Command.Values(0, stream, DataType.INT, requireNonNull(data.values())));
            valuesAt[stream] = out.bytes().limit() - MESSAGE_TAIL_BYTES - tiles * Integer.BYTES;
            CommandWriter.append(out, new Command.Summary(0, stream, new int[] {
                (int) Math.min(Integer.MAX_VALUE, requireNonNull(data.summary())[0])
            }));
        }
        CommandWriter.append(out, new Command.ControlBytes(0, space.control()));
        safepoint = ByteBuffer.allocateDirect(out.bytes().limit()).put(out.bytes());
    }

    public static void main(String[] args) throws IOException {
        try (var server = new Firehose(Integer.parseInt(args[0]))) {
            System.out.println("listening on " + Address.of(server.address()));
            System.out.printf("%.0f safepoints a second%n", server.serve(Integer.parseInt(args[1])));
        }
    }

    InetSocketAddress address() throws IOException {
        return (InetSocketAddress) listener.getLocalAddress();
    }

    /** Serves one client, and returns the safepoints a second from the opening until it has closed. */
    double serve(int safepoints) throws IOException {
        try (SocketChannel client = listener.accept()) {
            client.write(Handshake.serverOpening(run).bytes());
            long start = System.nanoTime();
            for (int index = 0; index < safepoints; index++) {
                change();
                client.write(safepoint.clear());
                client.write(
                        CommandWriter.encode(new Command.Event(index % 2, 1, 0)).bytes());
            }
            client.write(CommandWriter.encode(Command.Signal.SHUTDOWN).bytes());
            client.shutdownOutput();
            drain(client);
            return safepoints * 1e9 / (System.nanoTime() - start);
        }
    }

    static void drain(SocketChannel channel) throws IOException {
        ByteBuffer discarded = ByteBuffer.allocateDirect(1 << 20);
        while (channel.read(discarded) >= 0) {
            discarded.clear();
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private void change() {
        for (int start : valuesAt) {
            for (int tile = random.nextInt(Load.CHANGE_ONE_IN); tile < tiles; ) {
                int bits = random.nextInt() >>> 1;
                safepoint.putInt(start + tile * Integer.BYTES, bits % Load.VALUES);
                tile += 1 + bits / Load.VALUES % (2 * Load.CHANGE_ONE_IN - 1);
            }
        }
    }
}
