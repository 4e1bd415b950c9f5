package org.heapspy.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import org.heapspy.model.EventFilter;
import org.heapspy.source.Control;
import org.heapspy.source.RunState;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Samples;
import org.heapspy.testing.UnforgivingServer;
import org.heapspy.wire.Handshake;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SteeringAndLeavingTest {
    private static final int ENOUGH_TILES_TO_FILL_THE_SOCKET = 100_000;
    private static final EventFilter DISABLED = new EventFilter(false, 0, false, 1);

    @AutoClose
    private final UnforgivingServer server = new UnforgivingServer(ENOUGH_TILES_TO_FILL_THE_SOCKET);

    SteeringAndLeavingTest() throws IOException {}

    @Test
    void theServerOfTheseTestsDiesOfACarelessClient() throws IOException {
        try (var socket = new Socket(server.address().host(), server.address().port())) {
            socket.getOutputStream().write(Samples.toArray(Handshake.clientGreeting(false)));
            socket.getInputStream().readNBytes(500_000);
            // A close resets the connection only if data is unread at that instant, unless this is set.
            socket.setSoLinger(true, 0);
        }
        eventually(() -> assertThat(server.causeOfDeath).isNotNull());
    }

    @Test
    void quickStepsAreExactlyThatManySafepoints() {
        try (var connection = connect(true)) {
            Collected seen = Collected.watching(connection);
            seen.awaitPausedAt(1);
            long before = server.safepoints.get();
            for (int step = 0; step < 25; step++) {
                control(connection).step();
            }
            seen.awaitPausedAt(26);
            assertThat(server.safepoints.get()).isEqualTo(before + 25);
            control(connection).resume();
            seen.awaitFrames(40);
        }
        server.assertLeftRunning();
    }

    @Test
    void aPauseThatIsWithdrawnAtOnceDoesNotStick() {
        try (var connection = connect(false)) {
            Collected seen = Collected.watching(connection);
            seen.awaitFrames(1);
            control(connection).pause();
            control(connection).resume();
            seen.awaitFrames(seen.frames.size() + 50);
            assertThat(control(connection).state()).isEqualTo(RunState.RUNNING);
        }
    }

    @Test
    void filtersSkipEventsAndPauseAtThem() {
        try (var connection = connect(true)) {
            Collected seen = Collected.watching(connection);
            seen.awaitPausedAt(1);
            control(connection).setFilters(List.of(DISABLED, new EventFilter(true, 0, true, 1)));
            for (int frames = 2; frames < 5; frames++) {
                control(connection).resume();
                seen.awaitPausedAt(frames);
                assertThat(seen.last().safepoint().event()).isEqualTo(1);
            }
        }
        server.assertLeftRunning();
    }

    @Test
    void clientsCanComeAndGoWhileTheServerIsBusy() throws SourceException {
        for (int client = 0; client < 6; client++) {
            assertThat(Collected.first(3, connect(false)).frames).hasSize(3);
            server.assertLeftRunning();
        }
    }

    @Test
    void leavingWithEveryEventDisabled() {
        try (var connection = connect(true)) {
            Collected.watching(connection).awaitPausedAt(1);
            control(connection).setFilters(List.of(DISABLED, DISABLED));
            control(connection).resume();
            eventually(() -> assertThat(server.paused).isFalse());
        }
        server.assertLeftRunning();
    }

    @Test
    void leavingAnIdleServerAndComingBack() throws SourceException {
        server.idle = true;
        try (var connection = connect(false)) {
            Collected seen = Collected.watching(connection);
            eventually(() -> assertThat(seen.state).isEqualTo(RunState.RUNNING));
        }
        server.assertLeftRunning();
        assertThat(Collected.first(20, connect(false)).frames).hasSize(20);
    }

    @Test
    void anExceptionOfOursLeavesTheVmRunning() {
        assertThatThrownBy(() -> connect(true).run(frame -> {
                    throw new IllegalStateException("ours");
                }))
                .hasMessage("ours");
        server.assertLeftRunning();
    }

    @Test
    void anInterruptLeavesTheVmRunning() throws SourceException {
        connect(false).run(frame -> Thread.currentThread().interrupt());
        assertThat(Thread.interrupted()).isTrue();
        server.assertLeftRunning();
    }

    @ParameterizedTest
    @ValueSource(strings = {"0000000a000a2c2a6300fffffd66", "ffffffff"})
    void garbledDataKeepsTheFramesAndTheVm(String hex) {
        Collected seen = Collected.watching(connect(false));
        seen.awaitFrames(2);
        server.injected.add(HexFormat.of().parseHex(hex));
        seen.awaitEnd();
        assertThat(seen.failure).hasMessageContaining("sent garbled data after safepoint " + (seen.frames.size() - 1));
        server.assertLeftRunning();
    }

    @Test
    void aSecondClientIsToldThatTheServerIsBusyAndDoesNotKillIt() {
        try (var first = connect(true)) {
            Collected.watching(first).awaitPausedAt(1);
            assertThatThrownBy(() -> Collected.from(connect(false))).hasMessageContaining("busy with another client");
        }
        server.assertLeftRunning();
    }

    private GcspyConnection connect(boolean pause) {
        return new GcspyConnection(server::address, pause, Duration.ofSeconds(3));
    }

    private static Control control(Source source) {
        return source.control().orElseThrow();
    }
}
