package org.heapspy.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.heapspy.connection.GcspyConnection;
import org.heapspy.source.RunState;
import org.heapspy.source.Threads;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Samples;
import org.heapspy.testing.UnforgivingServer;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;

class RelayTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    @Test
    void aReplayCanBeSteppedAndThenDeliversEverything() throws IOException {
        Collected capture = Samples.decoded("quirks");
        Relay relay = replay(capture);
        try (var client = new GcspyConnection(relay.address(), true)) {
            Collected seen = Collected.watching(client);
            seen.awaitPausedAt(0);
            client.control().orElseThrow().step();
            seen.awaitPausedAt(1);
            client.control().orElseThrow().resume();
            seen.awaitEnd();
            assertThat(seen.failure).isNull();
            assertThat(seen.texts()).isEqualTo(capture.texts());
        }
    }

    @Test
    void aLiveRelayPassesOnPauseAndStepAndLetsGoWhenItsClientLeaves() throws IOException {
        try (var vm = new UnforgivingServer(10);
                var upstream = new GcspyConnection(vm.address(), false);
                var relay = new LiveRelay(ANY_PORT, upstream.control().orElseThrow(), 0)) {
            Threads.start("test relay", () -> Assertions.assertDoesNotThrow(() -> upstream.run(relay)));
            try (var client = new GcspyConnection(relay.address(), false)) {
                Collected seen = Collected.watching(client);
                seen.awaitFrames(3);
                client.control().orElseThrow().pause();
                eventually(() -> assertThat(seen.state).isEqualTo(RunState.PAUSED));
                long before = vm.safepoints.get();
                int frames = seen.frames.size();
                client.control().orElseThrow().step();
                client.control().orElseThrow().step();
                seen.awaitPausedAt(frames + 2);
                assertThat(vm.safepoints.get()).isEqualTo(before + 2);
                assertThat(seen.last().spaces().get(0).streams().get(0).value(0))
                        .isEqualTo(before + 1);
            }
            eventually(() -> assertThat(vm.paused).isFalse());
        }
    }

    private static Relay replay(Collected capture) throws IOException {
        var relay = new Replay(ANY_PORT, Replay.Unwatched.WAITS, Duration.ZERO, false);
        Threads.start("test replay", () -> {
            try (relay) {
                relay.begin(capture.run);
                capture.frames.forEach(relay::frame);
            }
        });
        return relay;
    }
}
