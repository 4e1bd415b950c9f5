package org.heapspy.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.heapspy.connection.Address;
import org.heapspy.connection.GcspyConnection;
import org.heapspy.model.HeapUse;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Programs;
import org.heapspy.testing.Waiting;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A server in Python that was written from the manual's page shows that the page is enough, and right. */
class ProtocolManualTest {
    private static final Pattern CAPTURED =
            Pattern.compile("(?m)^ {4}([<>]) ((?:\\p{XDigit}{2,} )*\\p{XDigit}{2,})(?:  |$)");

    private Process server;
    private Address address;

    @BeforeEach
    void start() throws IOException {
        Programs.require("python3");
        server = new ProcessBuilder(
                        "python3", Programs.EXAMPLES.resolve("server.py").toString(), "0")
                .start();
        address = new Address(
                "127.0.0.1", Integer.parseInt(server.inputReader(UTF_8).readLine()));
    }

    @AfterEach
    void stop() {
        Optional.ofNullable(server).ifPresent(Process::destroyForcibly);
    }

    @Test
    void heapspyStepsItAndLeavesIt() throws InterruptedException {
        try (var client = new GcspyConnection(address, true)) {
            Collected seen = Collected.watching(client);
            seen.awaitPausedAt(0);
            client.control().orElseThrow().step();
            client.control().orElseThrow().step();
            seen.awaitPausedAt(2);
            assertThat(seen.last().spaces().get(0).streams().get(0).values()).containsExactly(100, 100, 100, 0);
            assertThat(HeapUse.of(seen.last())).isEqualTo(new HeapUse(300, 400, true));
            client.control().orElseThrow().resume();
            seen.awaitFrames(5);
        }
        assertThat(Waiting.exitStatusOf(server)).isZero();
    }

    @Test
    void theWorkedCaptureIsWhatItSays() throws IOException {
        List<MatchResult> lines = CAPTURED.matcher(Files.readString(Path.of("../docs/protocol.md")))
                .results()
                .toList();
        assertThat(lines).hasSizeGreaterThan(20);
        try (var socket = new Socket(address.host(), address.port())) {
            for (MatchResult line : lines) {
                byte[] bytes = HexFormat.of().parseHex(line.group(2).replace(" ", ""));
                if (line.group(1).equals(">")) {
                    socket.getOutputStream().write(bytes);
                } else {
                    assertThat(socket.getInputStream().readNBytes(bytes.length))
                            .as(line.group())
                            .inHexadecimal()
                            .isEqualTo(bytes);
                }
            }
            assertThat(socket.getInputStream().read()).isEqualTo(-1);
        }
    }
}
