package org.heapspy.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.heapspy.connection.Address;
import org.heapspy.connection.GcspyConnection;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Samples;
import org.heapspy.wire.Command;
import org.heapspy.wire.CommandReader;
import org.heapspy.wire.CommandWriter;
import org.heapspy.wire.Handshake;
import org.heapspy.wire.MessageInput;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerLimitsTest {
    @AutoClose
    private final ServerInterpreter server = new ServerInterpreter();

    private final Driver driver = space();

    @Test
    void events() {
        assertTakes(128, "128 events", count -> server.addEvent(count - 1, "Event"));
    }

    @Test
    void spaces() {
        assertTakes(128, "128 spaces", count -> server.addSpace(space()));
    }

    @Test
    void streams() {
        assertTakes(128, "128 streams", count -> driver.newStream("Used").build());
    }

    @Test
    void names() {
        Stream kind = driver.newStream("Kind").build();
        assertTakes(
                127,
                "127 names",
                count -> kind.setEnumNames(Collections.nCopies(count, "Name").toArray(String[]::new)));
    }

    @Test
    void roots() throws IOException {
        assertListsObjectsUpTo(
                1 << 20, (heap, count) -> IntStream.range(0, count).forEach(root -> heap.root("r", 0)));
    }

    @Test
    void namesOfClassesAndFields() throws IOException {
        assertListsObjectsUpTo(
                1 << 20,
                (heap, count) ->
                        IntStream.range(0, count).forEach(name -> heap.object(16 + 16L * name, 16, "C" + name)));
    }

    @Test
    void elements() throws IOException {
        assertListsObjectsUpTo(
                1 << 26, (heap, count) -> heap.object(16, 16, "Array").element(count - 1, 0));
    }

    @ParameterizedTest
    @CsvSource({"65536, SHUTDOWN", "65537,"})
    void bytesInACommand(int bytes, Command.Signal answer) throws IOException {
        Address address = start();
        try (var socket = new Socket(address.host(), address.port())) {
            var in = new MessageInput(Channels.newChannel(socket.getInputStream()));
            socket.getOutputStream().write(Samples.toArray(Handshake.clientGreeting(false)));
            Handshake.readDescription(in, "gcspy", Handshake.readServerGreeting(in));
            // The server judges the length first, and then acts on the request without waiting for the rest.
            byte[] request = Samples.toArray(CommandWriter.encode(Command.Signal.SHUTDOWN_REQUEST));
            socket.getOutputStream()
                    .write(ByteBuffer.wrap(request).putInt(0, bytes).array());

            assertThat(new CommandReader(in, List.of(), 1 << 16).next()).isEqualTo(answer);
        }
    }

    @ParameterizedTest
    @CsvSource({"15, true", "16, false"})
    void clientsThatHaveNotGreetedYet(int waiting, boolean isNextServed) throws IOException {
        Address address = start();
        List<Socket> sockets = new ArrayList<>();
        try {
            while (sockets.size() <= waiting) {
                sockets.add(new Socket(address.host(), address.port()));
            }
            Socket next = sockets.get(waiting);
            Throwable refusal = catchThrowable(() -> {
                next.getOutputStream().write(Samples.toArray(Handshake.clientGreeting(false)));
                Handshake.readServerGreeting(new MessageInput(Channels.newChannel(next.getInputStream())));
            });

            assertThat(refusal == null).as("%s", refusal).isEqualTo(isNextServed);
        } finally {
            for (Socket socket : sockets) {
                socket.close();
            }
        }
    }

    /** The first safepoint lists as many as the limit allows, and the second lists one more. */
    private void assertListsObjectsUpTo(int most, ObjIntConsumer<HeapListing> list) throws IOException {
        server.setHeapWalk((event, heap) -> list.accept(heap, most + event));
        Collected seen = Collected.watching(new GcspyConnection(start(), false));
        server.awaitClient();
        server.serverSafepoint(0);
        server.serverSafepoint(1);
        server.close();
        seen.awaitEnd();

        assertThat(seen.frames).extracting(frame -> frame.objects() != null).containsExactly(true, false);
        assertThat(seen.warnings)
                .containsExactly(Warning.of(Warning.Kind.OBJECTS_PAST_LIMIT).counting(1));
    }

    private Address start() throws IOException {
        server.init("Limits", 0, false);
        server.addEvent(0, "At the limit");
        server.addEvent(1, "Past the limit");
        server.addSpace(driver);
        server.startServer(false);
        return Address.of(server.getServerAddress());
    }

    private static void assertTakes(int most, String named, IntConsumer growTo) {
        for (int count = 1; count <= most; count++) {
            growTo.accept(count);
        }
        assertThatThrownBy(() -> growTo.accept(most + 1))
                .isInstanceOf(IndexOutOfBoundsException.class)
                .hasMessageContaining(named);
    }

    private static Driver space() {
        return new Driver("Heap", 0, 16, 16, false);
    }
}
