package org.heapspy.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.heapspy.connection.Address;
import org.heapspy.connection.GcspyConnection;
import org.heapspy.model.ControlBits;
import org.heapspy.model.EventFilter;
import org.heapspy.model.Safepoint;
import org.heapspy.model.Space;
import org.heapspy.source.Control;
import org.heapspy.source.SourceException;
import org.heapspy.source.Threads;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ServerInterpreterTest {
    @AutoClose
    private final ServerInterpreter server = new ServerInterpreter();

    private final Driver driver = new Driver("Heap", 0, 4096, 1024, false);
    private final IntStream used =
            driver.newStream("Used").bytes().range(0, 1 << 30).build();
    private final AtomicLong nanos = new AtomicLong();
    private final AtomicInteger safepoints = new AtomicInteger();
    private final AtomicInteger gathered = new AtomicInteger();
    private volatile long heapEnd = 4096;
    private volatile boolean running = true;

    @BeforeEach
    void start() throws IOException {
        server.init("Test VM", 0, false);
        server.setGeneralInfo("About");
        server.setClock(nanos::get);
        server.setStallLimit(Duration.ofSeconds(2));
        server.addEvent(1, "GC end");
        server.addEvent(0, "GC start");
        server.addSpace(driver);
        server.startServer(false);
    }

    @AfterEach
    void stop() {
        running = false;
    }

    @Test
    void aWaitingServerPausesBeforeItsFirstEventAndThenSendsEverything() {
        runVm(true);
        try (var client = connect(true)) {
            Collected seen = Collected.watching(client);
            seen.awaitPausedAt(0);
            client.control().orElseThrow().step();
            client.control().orElseThrow().step();
            seen.awaitPausedAt(2);
            Space space = seen.last().spaces().get(0);
            assertThat(server.getServerAddress().getAddress().isLoopbackAddress())
                    .isTrue();
            assertThat(List.of(seen.run.name(), seen.run.generalInfo(), seen.run.events()))
                    .containsExactly("Test VM", "About", List.of("GC start", "GC end"));
            assertThat(seen.last().safepoint()).isEqualTo(new Safepoint(1, 1, 14_000, 7000, 2000));
            assertThat(seen.last().counts()).containsExactly(1, 1);
            assertThat(space.layout().main()).isTrue();
            assertThat(space.layout().tileNames().get(1)).isEqualTo("   [0x400-0x800)");
            assertThat(space.streams().get(0).values()).containsExactly(1, 0, 0, 0);
            assertThat(space.streams().get(0).summary()).containsExactly(1, 4096);
            assertThat(space.control()).containsExactly(1, 9, 1, 1);
            assertThat(space.info()).isEqualTo("At 1");

            heapEnd = 6000;
            client.control().orElseThrow().step();
            seen.awaitPausedAt(3);
            assertThat(seen.last().spaces().get(0).streams().get(0).values()).containsExactly(2, 0, 0, 0, 0, 0);
        }
    }

    @Test
    void filtersThinEventsWhichAreStillCountedAndTimed() {
        runVm(true);
        try (var client = connect(true)) {
            Collected seen = Collected.watching(client);
            seen.awaitPausedAt(0);
            Control control = client.control().orElseThrow();
            control.setFilters(List.of(new EventFilter(false, 0, false, 1), new EventFilter(true, 1, true, 3)));
            control.resume();
            seen.awaitPausedAt(1);
            control.resume();
            seen.awaitPausedAt(2);
            assertThat(seen.last().counts()).containsExactly(4, 4);
            assertThat(seen.last().safepoint().elapsedMicros()).isEqualTo(6 * 5000 + 2000);
            assertThat(gathered).hasValue(2);
        }
    }

    @Test
    void nothingIsGatheredWithNoClientAndEachNewClientGetsAWholePicture() throws SourceException {
        runVm(false);
        assertRunning();
        assertThat(gathered).hasValue(0);
        for (int client = 0; client < 3; client++) {
            assertThat(Collected.first(1, connect(false))
                            .last()
                            .spaces()
                            .get(0)
                            .streams()
                            .get(0)
                            .values())
                    .hasSize(4);
        }
    }

    @Test
    void aMisuseSaysWhatToDo() {
        assertThatThrownBy(() -> driver.newStream("Late").build())
                .hasMessageEndingWith("add every stream of Heap before startServer");
        assertThatThrownBy(() -> server.addEvent(2, "Late")).hasMessageEndingWith("add every event before startServer");
        assertThatThrownBy(() -> server.serverSafepoint(2)).hasMessageContaining("addEvent");
        assertThatThrownBy(() -> driver.getIndex(5000)).hasMessageContaining("setRange");
    }

    @Test
    void aBuiltStreamFitsItsTilesUnlessTold() {
        var other = new Driver("Other", 0, 4096, 512, false);
        IntStream bytes = other.newStream("Used").bytes().build();

        assertThat(List.of(
                        bytes,
                        other.newStream("Kind").names("Free", "Old").build(),
                        other.newStream("Live")
                                .unit("objects")
                                .range(1, 9)
                                .shareOf(bytes)
                                .build()))
                .extracting(stream -> stream.layout().min() + ".."
                        + stream.layout().max() + stream.layout().suffix() + " "
                        + stream.layout().presentation() + stream.layout().enumNames())
                .containsExactly("0..512 bytes PERCENT[]", "0..1 ENUM[Free, Old]", "1..9 objects PERCENT_VAR[]");
    }

    @Test
    void aShareKeepsItsTotalsEvenIfItsSumMeansNothing() {
        var other = new Driver("Other", 0, 4096, 512, false);
        IntStream total = other.newStream("Used").build();
        IntStream share = other.newStream("Live").shareOf(total).build();

        share.setNoSum();

        assertThat(share.layout().isShareOf(total.layout())).isTrue();
    }

    @Test
    void closingEndsAPauseAndTheClientsRun() {
        runVm(true);
        Collected seen = Collected.watching(connect(true));
        seen.awaitPausedAt(0);
        server.close();
        seen.awaitEnd();
        assertThat(seen.failure).isNull();
        assertRunning();
    }

    @Test
    void theHeaderSizeIsTheOffsetOfAnObjectsFirstField() throws ReflectiveOperationException {
        Class<?> unsafe = Class.forName("sun.misc.Unsafe");
        var instance = unsafe.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Object offset = unsafe.getMethod("objectFieldOffset", Field.class)
                .invoke(instance.get(null), Integer.class.getDeclaredField("value"));
        assertThat((long) server.computeHeaderSize()).isEqualTo(offset);
    }

    private void runVm(boolean wait) {
        Threads.start("test vm", () -> {
            if (wait) {
                server.awaitClient();
            }
            while (running) {
                safepoint(safepoints.getAndIncrement());
                LockSupport.parkNanos(100_000);
            }
        });
    }

    private void safepoint(int index) {
        nanos.addAndGet(5_000_000);
        if (server.isConnected(index % 2)) {
            gathered.incrementAndGet();
            server.startCompensationTimer();
            nanos.addAndGet(2_000_000);
            driver.setRange(0, heapEnd);
            driver.resetData();
            used.increment(0, index);
            used.setSummary(index, 4096);
            driver.addControl(ControlBits.SEPARATOR, 1);
            driver.setSpaceInfo("At " + index);
            driver.send(index % 2);
            server.stopCompensationTimer();
        }
        server.serverSafepoint(index % 2);
    }

    private void assertRunning() {
        int before = safepoints.get();
        eventually(() -> assertThat(safepoints.get()).isGreaterThan(before + 500));
    }

    private GcspyConnection connect(boolean pause) {
        return new GcspyConnection(Address.of(server.getServerAddress()), pause);
    }
}
