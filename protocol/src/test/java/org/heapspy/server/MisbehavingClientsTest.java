package org.heapspy.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.heapspy.connection.Address;
import org.heapspy.connection.GcspyConnection;
import org.heapspy.source.Threads;
import org.heapspy.testing.CHost;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Samples;
import org.heapspy.testing.ServerHost;
import org.heapspy.testing.UnforgivingClient;
import org.heapspy.wire.Handshake;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Whatever a client does, the VM keeps running and the next client is served. Each test runs on the Java server and the
 * C server.
 */
@Tag("slow")
class MisbehavingClientsTest {
    private static final String PAUSE = "0000000a000a2c2a0100fffffd66";

    @TempDir
    Path folder;

    enum Server {
        JAVA,
        C
    }

    static Stream<Arguments> nonsense() {
        return Stream.of(Server.values())
                .flatMap(server -> Stream.of(
                                "7fffffff",
                                "ffffffff",
                                "00000000",
                                "0000000a000a2c2a6300fffffd66",
                                "0000000a000a2c2b0100fffffd66",
                                "0000000a000a2c2a0a00fffffd66",
                                "00000016000a2c2a0a00010100000000000000000000fffffd66",
                                "00000020000a2c2a0a00020100000000000000000001000000000000000001" + "00fffffd66")
                        .map(hex -> Arguments.of(server, hex)));
    }

    @ParameterizedTest
    @MethodSource
    void nonsense(Server server, String hex) throws Exception {
        try (ServerHost host = start(server, 4)) {
            try (Socket rogue = greet(host, true)) {
                awaitStandstill(host);
                rogue.getOutputStream().write(HexFormat.of().parseHex(hex));
                host.assertRunning();
            }
            assertServes(host);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aClientThatVanishesAtAnyMoment(Server server) throws Exception {
        var random = new Random(1);
        try (ServerHost host = start(server, 20_000)) {
            for (int time = 0; time < 100; time++) {
                try (Socket rogue = greet(host, random.nextBoolean())) {
                    rogue.setSoLinger(random.nextBoolean(), 0);
                    rogue.setSoTimeout(5);
                    rogue.getOutputStream()
                            .write(HexFormat.of().parseHex(PAUSE), 0, random.nextInt(PAUSE.length() / 2 + 1));
                    rogue.getInputStream().readNBytes(random.nextInt(1 << random.nextInt(21)));
                } catch (SocketTimeoutException | SocketException ignored) {
                    // The host is paused, or has yet to notice that the last client has gone.
                }
            }
            host.assertRunning();
            assertServes(host);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aClientThatStopsReading(Server server) throws Exception {
        try (ServerHost host = start(server, 100_000)) {
            try (Socket deaf = greet(host, false)) {
                awaitStandstill(host);
                host.assertRunning();
                assertThat(deaf.getInputStream().transferTo(OutputStream.nullOutputStream()))
                        .as("the bytes before the end")
                        .isPositive();
            }
            assertServes(host);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aClientThatNeverGreets(Server server) throws Exception {
        try (ServerHost host = start(server, 4);
                Socket silent = new Socket(host.address().host(), host.address().port())) {
            host.assertRunning();
            assertThat(silent.getInputStream().read()).isEqualTo(-1);
            assertServes(host);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSecondClientIsTurnedAwayAndTheFirstGoesOn(Server server) throws Exception {
        try (ServerHost host = start(server, 4);
                var first = new GcspyConnection(host.address(), true)) {
            Collected seen = Collected.watching(first);
            seen.awaitPausedAt(1);
            try (Socket second = greet(host, false)) {
                assertThat(firstByteOf(second)).isEqualTo(-1);
            }
            first.control().orElseThrow().step();
            seen.awaitPausedAt(2);
        }
    }

    @ParameterizedTest
    @EnumSource
    void theOriginalVisualiserTakesAllThatIsSent(Server server) throws Exception {
        try (ServerHost host = start(server, 200_000)) {
            assertThat(UnforgivingClient.watch(host.address(), 7)).isEqualTo(7);
        }
    }

    private ServerHost start(Server server, int tiles) throws IOException {
        return server == Server.C ? new CHost(folder, tiles) : new JavaHost(tiles);
    }

    /** A server that closes with the greeting unread resets the connection. */
    private static int firstByteOf(Socket socket) throws IOException {
        try {
            return socket.getInputStream().read();
        } catch (SocketException reset) {
            return -1;
        }
    }

    private static void awaitStandstill(ServerHost host) {
        eventually(() -> {
            long before = host.safepoints();
            LockSupport.parkNanos(50_000_000);
            assertThat(host.safepoints()).isEqualTo(before);
        });
    }

    /** A server needs a moment to notice that a client has gone. */
    private static void assertServes(ServerHost host) {
        eventually(() -> assertThatCode(() -> assertThat(
                                Collected.first(2, new GcspyConnection(host.address(), false)).frames)
                        .hasSize(2))
                .doesNotThrowAnyException());
        host.assertRunning();
    }

    private static Socket greet(ServerHost host, boolean pause) throws IOException {
        var socket = new Socket(host.address().host(), host.address().port());
        socket.getOutputStream().write(Samples.toArray(Handshake.clientGreeting(pause)));
        return socket;
    }

    private static final class JavaHost implements ServerHost {
        private final ServerInterpreter server = new ServerInterpreter();
        private final AtomicLong safepoints = new AtomicLong();
        private volatile boolean running = true;

        JavaHost(int tiles) throws IOException {
            var driver = new Driver("Heap", 0, 1024L * tiles, 1024, true);
            var used = driver.newStream("Used").bytes().build();
            server.init("Host", 0, false);
            server.setStallLimit(Duration.ofSeconds(1));
            server.addEvent(0, "GC start");
            server.addEvent(1, "GC end");
            server.addSpace(driver);
            server.startServer(false);
            Threads.start("host", () -> {
                for (; running; LockSupport.parkNanos(100_000)) {
                    int event = (int) (safepoints.get() % 2);
                    // A stream that has not changed is not sent, and would take long to fill a socket.
                    used.set(0, event);
                    driver.send(event);
                    server.serverSafepoint(event);
                    safepoints.incrementAndGet();
                }
            });
        }

        @Override
        public Address address() {
            return Address.of(server.getServerAddress());
        }

        @Override
        public long safepoints() {
            return safepoints.get();
        }

        @Override
        public void close() {
            running = false;
            server.close();
        }
    }
}
