package org.heapspy.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.heapspy.connection.Address;
import org.heapspy.connection.GcspyConnection;
import org.heapspy.model.ControlBits;
import org.heapspy.model.EventFilter;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.HeapUse;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.source.Control;
import org.heapspy.source.RunState;
import org.heapspy.testing.CHost;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Programs;
import org.heapspy.testing.Waiting;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class CServerTest {
    @TempDir
    Path folder;

    @Test
    void aClientGetsWhatTheHostGaveAndCanStepAndFilter() throws Exception {
        Collected seen;
        try (var host = new CHost(folder, 4, "unclamp")) {
            var client = new GcspyConnection(host.address(), true);
            Control control = client.control().orElseThrow();
            seen = Collected.watching(client);
            seen.awaitPausedAt(1);
            IntStream.range(0, 5).forEach(step -> control.step());
            seen.awaitPausedAt(6);
            assertThat(seen.run.events()).containsExactly("GC start", "GC end");
            for (Frame frame : seen.frames) {
                int index = (int) LongStream.of(frame.counts()).sum() - 1;
                Space heap = frame.spaces().get(0);
                assertThat(frame.safepoint().event()).isEqualTo(index % 2);
                assertThat(heap.tiles()).isEqualTo(index % 3 == 2 ? 5 : 4);
                assertThat(heap.streams().get(0).values())
                        .as("true values, though out of range")
                        .startsWith(index % 1000, -5, 1 << 30);
                assertThat(heap.streams().get(0).summary())
                        .containsExactly(index % 1000 - 5 + (1 << 30), (heap.tiles() - 1L) << 20);
                assertThat(heap.streams().get(1).summary()).containsExactly(heap.tiles() - 2, 0, 1);
                assertThat(heap.control()).startsWith(1, 9, 1, 4);
                assertThat(heap.info()).isEqualTo("Größe");
                assertThat(heap.layout().tileNames().get(1)).isEqualTo(" [0x1400-0x1800)");
                assertThat(heap.layout().streams().get(1).enumNames()).containsExactly("Free", "Young", "Old");
                StreamData cards = frame.spaces().get(1).streams().get(0);
                assertThat(cards.values()).containsExactly(-7, 100_000);
                assertThat(cards.summary())
                        .as("a summary that fits, or none")
                        .isEqualTo(index % 2 == 1 ? new long[] {7} : null);
            }

            control.setFilters(List.of(new EventFilter(false, 0, false, 1), new EventFilter(true, 1, true, 40)));
            for (int frames = 7; frames <= 9; frames++) {
                control.resume();
                seen.awaitPausedAt(frames);
                assertThat(seen.last().safepoint().event()).isEqualTo(1);
                assertThat(seen.last().counts()[1] % 40).isEqualTo(1);
            }
            control.setFilters(EventFilter.defaults(2));
            control.resume();
        }
        seen.awaitEnd();
        assertThat(seen.failure).isNull();
        assertThat(seen.warnings).as("a run that ends with a shutdown").isEmpty();
    }

    /** It goes on for as long as {@code -Dfuzz.seconds} says, if that is given. */
    @Test
    @Timeout(value = 1, unit = TimeUnit.DAYS)
    void noMutationOfAClientsBytesUpsetsTheSanitizersOrKeepsTheHost() throws IOException {
        Path program = Programs.build(
                Programs.SANITIZED, Path.of("src/test/resources/programs/input.c"), folder.resolve("input"));
        String seconds = System.getProperty("fuzz.seconds");
        var command = seconds == null
                ? new ProcessBuilder(program.toString(), "50000", "600")
                : new ProcessBuilder(program.toString(), Long.toString(Long.MAX_VALUE), seconds);
        command.environment().put("ASAN_OPTIONS", "detect_leaks=0");

        assertThat(Programs.output(command))
                .matches("\\d+ inputs: [1-9]\\d* went on, [1-9]\\d* were dropped, [1-9]\\d* left\n");
    }

    @Test
    void itIsCppTooAndNeedsNothingThatCouldBlockOrEndItsHost() throws IOException {
        Programs.require("nm");
        Path object = Programs.build(
                "c++ -x c++ -std=c++11 -O2 -c", Programs.EXAMPLES.resolve("first.c"), folder.resolve("first.o"));

        assertThat(Programs.output(new ProcessBuilder("nm", "-u", object.toString())))
                .contains("poll")
                .doesNotContainPattern("alloc|free|printf|puts|mutex|cond|exit|abort|raise|\\bwrite");
    }

    @Test
    void itsLimitsAreWhereTheManualSays() throws IOException {
        Path program = Programs.build(
                "cc -std=c99", Path.of("src/test/resources/programs/limits.c"), folder.resolve("limits"));

        assertThat(Programs.output(new ProcessBuilder(program.toString())))
                .isEqualTo("32 events, 16 spaces, 16 streams, 64 names, 1048000 tiles, 1023 bytes of names\n");
    }

    @Test
    void theManualShowsTheFirstExampleAsItIs() throws IOException {
        Programs.build("cc -std=c99", Programs.EXAMPLES.resolve("first.c"), folder.resolve("first"));

        assertThat(Path.of("../docs/your-collector.md"))
                .content()
                .contains(Files.readString(Programs.EXAMPLES.resolve("first.c")));
    }

    @Test
    void guileCollectsAsOftenAsWeCount() throws Exception {
        Programs.require("guile");
        Programs.requireLibgc();
        Path library = Programs.build(
                "cc -O2 -shared -fPIC",
                Programs.C_SERVER.resolve("boehm.c"),
                folder.resolve("spy.so"),
                "-lgc",
                "-lpthread");
        Address address = Programs.freeAddress();
        var builder = new ProcessBuilder("sh", "-c", "guile --no-auto-compile -c \"$0\"", """
                (define kept (make-vector 100000 0))
                (do ((i 0 (+ i 1))) ((= i 30000)) (vector-set! kept (modulo i 2000) (cons (make-string 100) (iota 100))))
                (gc)
                (gc-disable)
                (display (assq-ref (gc-stats) 'gc-times))
                """);
        builder.environment()
                .putAll(Map.of(
                        "LD_PRELOAD",
                        library.toString(),
                        "HEAPSPY_PORT",
                        Integer.toString(address.port()),
                        "HEAPSPY_WAIT",
                        "1"));
        Process guile = builder.redirectErrorStream(true).start();
        try {
            Collected seen = stepped(address, 4);
            int collections = Integer.parseInt(guile.inputReader(UTF_8).readLine());
            seen.awaitEnd();

            assertThat(Waiting.exitStatusOf(guile)).isZero();
            assertThat(seen.warnings).isEmpty();
            assertThat(seen.reports(GcCollection.class)).hasSize(collections).hasSizeGreaterThan(5);
            assertThat(seen.last().counts()).containsExactly(collections, collections);
            Space heap = seen.last().spaces().get(0);
            assertThat(heap.layout().streams())
                    .extracting(StreamLayout::name)
                    .containsExactly("Used", "Object size", "Kind");
            // The lists take 3.2 MB and the vector 0.8, beside Guile's own.
            assertThat(HeapUse.of(seen.last()).used()).isBetween(4_000_000L, 9_000_000L);
            assertThat(IntStream.of(heap.streams().get(1).values())
                            .filter(size -> size == 16)
                            .count())
                    .isGreaterThan(3_200_000 / 4096);
            assertThat(heap.streams().get(1).summary())
                    .containsExactly((long) IntStream.of(heap.streams().get(1).values())
                            .filter(size -> size > 0)
                            .average()
                            .orElseThrow());
            assertThat(IntStream.range(0, heap.tiles())
                            .filter(tile -> (heap.controlOf(tile) & ControlBits.LINK) != 0)
                            .count())
                    .isGreaterThan(800_000 / 4096 - 1);
        } finally {
            guile.descendants().forEach(ProcessHandle::destroyForcibly);
            guile.destroyForcibly();
        }
    }

    /** Connects once the server is up, steps it, and lets it run. */
    private static Collected stepped(Address address, int steps) {
        var connected = new AtomicReference<Collected>();
        eventually(() -> {
            var client = new GcspyConnection(address, true);
            Collected seen = Collected.watching(client);
            eventually(() ->
                    assertThat(seen.ended || seen.state == RunState.PAUSED).isTrue());
            assertThat(seen.failure).isNull();
            IntStream.range(0, steps)
                    .forEach(step -> client.control().orElseThrow().step());
            seen.awaitPausedAt(steps);
            client.control().orElseThrow().resume();
            connected.set(seen);
        });
        return connected.get();
    }
}
