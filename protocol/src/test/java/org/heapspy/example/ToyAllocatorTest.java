package org.heapspy.example;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import org.heapspy.connection.Address;
import org.heapspy.connection.GcspyConnection;
import org.heapspy.source.Threads;
import org.heapspy.testing.Collected;
import org.heapspy.testing.UnforgivingClient;
import org.junit.jupiter.api.Test;

class ToyAllocatorTest {
    @Test
    void publishesWhatItAllocates() throws IOException {
        var heap = new ToyAllocator(0);
        Collected seen = Collected.watching(new GcspyConnection(Address.of(heap.server.getServerAddress()), false));
        heap.server.awaitClient();
        heap.allocate(5000);
        heap.allocate(5000);
        heap.server.close();
        seen.awaitEnd();
        assertThat(seen.frames).hasSize(2);
        assertThat(seen.last().spaces().get(0).streams().get(0).values())
                .hasSize(256)
                .startsWith(4096, 4096, 1808, 0);
    }

    @Test
    void isTheExampleInTheManual() throws IOException {
        String source = Files.readString(Path.of("src/test/java/org/heapspy/example/ToyAllocator.java"));
        assertThat(Files.readString(Path.of("../docs/server-api.md")))
                .contains(source.substring(source.indexOf("import ")));
    }

    @Test
    void isAcceptableToTheOriginalVisualiser() throws Exception {
        var heap = new ToyAllocator(0);
        var client = new FutureTask<>(() -> UnforgivingClient.watch(Address.of(heap.server.getServerAddress()), 10));
        Threads.start("original", client);
        heap.server.awaitClient();
        heap.allocate(5000);
        heap.server.close();
        assertThat(client.get()).isEqualTo(1);
    }
}
