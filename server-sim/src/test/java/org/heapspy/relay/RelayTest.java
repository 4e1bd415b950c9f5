package org.heapspy.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.heapspy.connection.GcspyConnection;
import org.heapspy.model.EventFilter;
import org.heapspy.model.Run;
import org.heapspy.source.Control;
import org.heapspy.source.RunState;
import org.heapspy.source.Threads;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Heaps;
import org.heapspy.testing.Samples;
import org.heapspy.testing.UnforgivingServer;
import org.heapspy.wire.Command;
import org.heapspy.wire.CommandReader;
import org.heapspy.wire.CommandWriter;
import org.heapspy.wire.Handshake;
import org.heapspy.wire.MessageInput;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RelayTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private static final Run RUN = Heaps.run(1);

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

    @Test
    void theFrameOfAStepWaitsUntilTheVmStandsStillAgain() throws IOException {
        var vm = new SlowVm();
        try (var relay = new LiveRelay(ANY_PORT, vm, 0);
                var client = new GcspyConnection(relay.address(), true)) {
            Collected seen = stepOnce(relay, client, vm);

            relay.frame(Heaps.frame(RUN, 0, 7));

            assertThat(vm.requests).endsWith("step", "pause");
            assertThat(seen.frames).isEmpty();
            relay.stateChanged(RunState.PAUSED);
            seen.awaitPausedAt(1);
        }
    }

    @Test
    void aClientThatLeavesDuringAStepLeavesTheVmRunning() throws IOException {
        var vm = new SlowVm();
        try (var relay = new LiveRelay(ANY_PORT, vm, 0);
                var client = new GcspyConnection(relay.address(), true)) {
            stepOnce(relay, client, vm);

            relay.clientLeft();
            relay.stateChanged(RunState.PAUSED);

            assertThat(vm.requests).endsWith("step", "resume");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"PLAY_ONE", "RESUME"})
    void aClientThatAsksForFramesAndStopsReadingIsDroppedAndTheVmRunsOn(Command.Signal request) throws IOException {
        // More than the buffers of both sockets take.
        int[] tiles = new Random(1).ints(4_000_000, 0, 1000).toArray();
        Run large = Heaps.run(tiles.length);
        var vm = new SlowVm();
        try (var relay = new LiveRelay(ANY_PORT, vm, 0, Duration.ofSeconds(1));
                var client = SocketChannel.open()) {
            relay.begin(large);
            relay.stateChanged(RunState.PAUSED);
            client.connect(relay.endpoint().address());
            client.write(Handshake.clientGreeting(true).bytes());
            var in = new MessageInput(client);
            Run described = Handshake.readDescription(in, "test", Handshake.readServerGreeting(in));
            assertThat(new CommandReader(in, described.spaces(), 1 << 16).next())
                    .isEqualTo(Command.Signal.PAUSED);
            relay.frame(Heaps.frame(large, 0, tiles));

            client.write(CommandWriter.encode(request).bytes());

            eventually(() -> assertThat(vm.requests).endsWith("resume"));
            assertThat(relay.endpoint().peer()).isNull();
        }
    }

    private static Collected stepOnce(LiveRelay relay, GcspyConnection client, SlowVm vm) {
        relay.begin(RUN);
        relay.stateChanged(RunState.PAUSED);
        Collected seen = Collected.watching(client);
        seen.awaitPausedAt(0);
        client.control().orElseThrow().step();
        eventually(() -> assertThat(vm.requests).endsWith("step"));
        return seen;
    }

    /** It notes requests, and leaves it to the test to say what comes of them. */
    private static final class SlowVm implements Control {
        final List<String> requests = new CopyOnWriteArrayList<>();

        @Override
        public RunState state() {
            return requests.contains("step") ? RunState.PAUSING : RunState.PAUSED;
        }

        @Override
        public void pause() {
            requests.add("pause");
        }

        @Override
        public void step() {
            requests.add("step");
        }

        @Override
        public void resume() {
            requests.add("resume");
        }

        @Override
        public void setFilters(List<EventFilter> filters) {}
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
