package org.heapspy.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.Channels;
import java.time.Duration;
import java.util.Arrays;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Samples;
import org.heapspy.wire.Handshake;
import org.heapspy.wire.MessageInput;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ConnectionErrorsTest {
    @AutoClose
    private final ServerSocket listener = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());

    private final Address address = Address.of((InetSocketAddress) listener.getLocalSocketAddress());
    private final GcspyConnection connection = new GcspyConnection(() -> address, false, Duration.ofSeconds(1));

    ConnectionErrorsTest() throws IOException {}

    @Test
    void refused() throws IOException {
        listener.close();
        assertThatThrownBy(() -> Collected.from(connection)).hasMessageContaining("refused the connection");
    }

    @Test
    void unknownHost() {
        // A malformed literal fails without asking a name server.
        assertThatThrownBy(() -> Collected.from(new GcspyConnection(new Address("::zz", 1), false)))
                .hasMessageContaining("is unknown");
    }

    @Test
    void anotherProtocol() throws IOException {
        assertThat(afterSending("HTTP/1.1 400 Bad Request\r\n\r\n".getBytes(UTF_8)).failure)
                .hasMessageContaining("is not a GCspy server");
    }

    @Test
    void silence() {
        assertThatThrownBy(() -> Collected.from(connection)).hasMessageContaining("does not answer");
    }

    @Test
    void aCutKeepsTheFramesBeforeIt() throws IOException {
        Collected seen = afterSending(Arrays.copyOf(Samples.bytes("presentations.wire"), 30_000));
        assertThat(seen.failure).hasMessageContaining("was cut off after safepoint " + (seen.frames.size() - 1));
        assertThat(seen.texts())
                .isNotEmpty()
                .isEqualTo(Samples.decoded("presentations").texts().subList(0, seen.frames.size()));
    }

    @Test
    void aServerThatStallsInAMessageIsWaitedForAndNothingIsLost() throws IOException {
        byte[] all = Samples.bytes("presentations.wire");
        Collected seen = Collected.watching(connection);
        try (Socket client = listener.accept()) {
            client.getOutputStream().write(all, 0, 30_000);
            eventually(() -> assertThat(seen.warnings)
                    .singleElement()
                    .matches(warning -> warning.kind() == Warning.Kind.SERVER_STALLED));
            client.getOutputStream().write(all, 30_000, all.length - 30_000);
            client.shutdownOutput();
            seen.awaitEnd();
        }
        assertThat(seen.texts()).isEqualTo(Samples.decoded("presentations").texts());
    }

    @Test
    void aVmThatExitsBetweenSafepointsIsNoFailureButMayHaveLostSome() throws IOException {
        Collected seen = afterSending(Samples.bytes("mmtk-semispace.wire"));
        assertThat(seen.failure).isNull();
        assertThat(seen.frames).hasSize(18);
        assertThat(seen.warnings).extracting(Warning::kind).containsExactly(Warning.Kind.SERVER_ENDED_WITHOUT_SHUTDOWN);
    }

    @Test
    void connectingCanBeCancelled() throws IOException {
        var patient = new GcspyConnection(() -> address, false, Duration.ofHours(1));
        Collected seen = Collected.watching(patient);
        try (Socket silent = listener.accept()) {
            Handshake.readClientGreeting(new MessageInput(Channels.newChannel(silent.getInputStream())));
            patient.close();
            seen.awaitEnd();
        }
        assertThat(seen.failure).isNull();
    }

    private Collected afterSending(byte[] bytes) throws IOException {
        Collected seen = Collected.watching(connection);
        try (Socket client = listener.accept()) {
            client.getOutputStream().write(bytes);
            client.shutdownOutput();
            seen.awaitEnd();
        }
        return seen;
    }
}
