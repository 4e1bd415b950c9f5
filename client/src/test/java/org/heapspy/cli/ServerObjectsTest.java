package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.heapspy.connection.Address;
import org.heapspy.model.PointerKind;
import org.heapspy.server.Driver;
import org.heapspy.server.HeapWalk;
import org.heapspy.server.ServerInterpreter;
import org.heapspy.source.Threads;
import org.heapspy.testing.Programs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Objects, faults and crashes from the servers in Java and C, from Boehm's collector, and from the simulator. */
@Tag("slow")
class ServerObjectsTest {
    @TempDir
    Path folder;

    @Test
    void aJavaServersWalkIsVerified() throws IOException {
        String address = run(
                (event, heap) -> heap.root("global", 0x1000)
                        .object(0x1000, 32, "Table")
                        .element(3, 0x2000)
                        .field("cache", 0, PointerKind.WEAK)
                        .object(0x2000, 16, "Entry")
                        .id(7)
                        .remembered(),
                server -> server.serverSafepoint(0));

        CommandResult checked = CommandResult.of("check", address);

        assertThat(checked.status()).isEqualTo(3);
        assertThat(checked.out())
                .contains("At #0, element [3] of Table at 0x1000 points to the young Entry 7 at 0x2000");
    }

    @Test
    void aJavaWalkThatGoesRoundInARingIsEndedAndItsFaultArrives() throws IOException {
        String address = run(
                (event, heap) -> LongStream.iterate(0, at -> (at + 1) % 5)
                        .forEach(at -> heap.object(0x1000 + 16 * at, 16, "Cell")),
                server -> server.fault(0, "the list does not end", 0x1010));

        assertThat(CommandResult.of("export", address, "--table", "findings").rows())
                .extracting(finding -> finding.get("title").asText())
                .startsWith("Objects overlap", "The collector's own assertion failed");
    }

    @Test
    void theWalkRunsOnlyForAClientThatAsksForObjects() throws IOException {
        var walks = new AtomicInteger();
        HeapWalk counted = (event, heap) -> heap.root("walks", walks.incrementAndGet());

        assertThat(CommandResult.of("export", run(counted, server -> server.serverSafepoint(0)))
                        .rows())
                .hasSize(1);
        assertThat(walks).hasValue(0);
        assertThat(CommandResult.of("check", run(counted, server -> server.serverSafepoint(0)))
                        .out())
                .contains("root walks points to 0x1");
    }

    @Test
    void theManualsCheneyCollectorIsCaughtAndIsSoundWithoutItsBug() throws IOException {
        Path program = Programs.build("cc -std=c99", Programs.EXAMPLES.resolve("cheney.c"), folder.resolve("cheney"));

        assertThat(against(new ProcessBuilder(program.toString()), List.of(), "check")
                        .out())
                .isEqualTo("ok\n");
        assertThat(against(new ProcessBuilder(program.toString()), List.of("bug"), "check")
                        .out())
                .matches(
                        "problem heap-corruption: A stale pointer .* At #17, root stack.3. points to .* this root was not updated.\n");
    }

    @Test
    void aCHostThatAbortsIsACrashAfterItsAssertionAlsoThroughServe() throws IOException {
        Path program = Programs.build(
                "cc -std=c99", Files.writeString(folder.resolve("aborts.c"), """
                #include "heapspy.h"
                #include <stdlib.h>
                int main(int count, char **arguments) {
                    heapspy *spy = heapspy_new("Aborts");
                    int event = heapspy_add_event(spy, "Check");
                    heapspy_stream *age = heapspy_add_stream(heapspy_add_space(spy, "Heap", NULL, 2, 64), "Age", 15, NULL);
                    heapspy_no_sum(age);
                    heapspy_start(spy, atoi(arguments[1]), 1);
                    heapspy_values(age)[1] = 70000;
                    heapspy_safepoint(spy, event);
                    if (count > 2) heapspy_fault(spy, event, "age <= 15", (void *) 0x40);
                    raise(SIGKILL);
                }
                """), folder.resolve("aborts"));
        Supplier<ProcessBuilder> host = () -> new ProcessBuilder(program.toString());

        CommandResult checked = against(host.get(), List.of(), "check");
        assertThat(checked.status()).isEqualTo(3);
        assertThat(checked.out())
                .startsWith("problem crash: The server vanished without a shutdown. The last safepoint was #0, Check.");
        assertThat(against(host.get(), List.of(), "export")
                        .json()
                        .at("/spaces/0/streams/0")
                        .toString())
                .as("the true value, and no sum")
                .isEqualTo("{\"name\":\"Age\",\"values\":[0,70000]}");
        String recording = folder.resolve("run.heapspy").toString();
        against(host.get(), List.of("fault"), "record", "-o", recording);
        assertThat(CommandResult.of("check", recording).out())
                .contains("At #1, about 0x40: age <= 15", "problem crash");
        assertThat(CommandResult.of("check", ServeTest.serve(recording)).out()).contains("problem crash");
    }

    @Test
    void whyNamesTheVariableThatLeaksInGuile() throws IOException {
        Programs.require("guile");
        Programs.requireLibgc();
        Path library = Programs.build(
                "cc -O2 -shared -fPIC",
                Programs.C_SERVER.resolve("boehm.c"),
                folder.resolve("spy.so"),
                "-lgc",
                "-lpthread");
        var guile = new ProcessBuilder(
                "sh",
                "-c",
                "HEAPSPY_PORT=$2 HEAPSPY_WAIT=1 LD_PRELOAD=$0 exec guile --no-auto-compile -c \"$1\"",
                library.toString(),
                """
                (define seen-requests '())
                (do ((i 0 (+ i 1))) ((= i 20000)) (set! seen-requests (cons (make-vector 20 i) seen-requests)))
                (gc)
                """);

        assertThat(against(guile, List.of(), "why").out())
                .startsWith("possible root ")
                .containsPattern(
                        "\\(possible\\) -> variable seen-requests at .*\n.* -> pair at .*\nIt retains 3.\\d+ MB");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sim:generational,barrier=off,heap=64k | An old-to-young pointer is not in the remembered set
            sim:incremental,barrier=off,heap=64k  | Marking ended with a reachable object still white
            """)
    void theSimulatorsFaultsAreTheVerifiersFindings(String source, String title) {
        CommandResult checked = CommandResult.of("check", source, "--count", "20000");

        assertThat(checked.status()).isEqualTo(3);
        assertThat(checked.out()).startsWith("problem heap-corruption: " + title);
    }

    @Test
    void soIsAStudentsMissedRoot() throws IOException {
        String sound = Files.readString(Path.of("../docs/homework/CopyingCollector.java"));
        Path homework = Files.writeString(
                folder.resolve("CopyingCollector.java"), sound.replace("i < m.roots(); i++", "i < m.roots(); i += 2"));

        CommandResult checked = CommandResult.of("check", "sim:" + homework, "--count", "2000");

        assertThat(checked.status()).isEqualTo(3);
        assertThat(checked.out()).containsPattern("heap-corruption: .*CopyingCollector.java: Object .* is lost");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mark-sweep",
                "mark-compact",
                "semispace",
                "generational",
                "incremental",
                "refcount",
                "immix",
                "regional"
            })
    void theSimulatorsOwnCollectorsPassAndServePassesTheirObjectsOn(String collector) throws IOException {
        for (String source : List.of(
                "sim:" + collector + ",heap=64k",
                ServeTest.serve("sim:" + collector + ",heap=64k", 1200).toString())) {
            assertThat(CommandResult.of("export", source, "--table", "findings", "--count", "1200")
                            .out())
                    .doesNotContain("heap-corruption");
        }
        assertThat(CommandResult.of(
                                "export",
                                ServeTest.serve("sim:" + collector + ",heap=64k"),
                                "--table",
                                "objects",
                                "--at",
                                "9")
                        .rows())
                .hasSizeGreaterThan(20);
    }

    /** Starts a host with its port and further arguments, and runs a command against it. */
    private static CommandResult against(ProcessBuilder host, List<String> more, String... command) throws IOException {
        Address address = Programs.freeAddress();
        host.command().add(Integer.toString(address.port()));
        host.command().addAll(more);
        Process process = host.start();
        try {
            var result = new AtomicReference<CommandResult>();
            eventually(() -> {
                result.set(CommandResult.of(command, address));
                assertThat(result.get().err()).doesNotContain("refused the connection");
            });
            return result.get();
        } finally {
            process.destroyForcibly();
        }
    }

    /** Serves one client. */
    private static String run(HeapWalk walk, Consumer<ServerInterpreter> program) throws IOException {
        var server = new ServerInterpreter();
        server.init("Test", 0, false);
        server.addEvent(0, "Store");
        for (long start : new long[] {0x1000, 0x2000}) {
            var space = new Driver("Space at " + start, start, start + 0x1000, 256, false);
            space.newStream("Used").bytes().build();
            space.setYoung(start == 0x2000);
            server.addSpace(space);
        }
        server.setHeapWalk(walk);
        server.startServer(false);
        Threads.start("host", () -> {
            try (server) {
                server.awaitClient();
                program.accept(server);
            }
        });
        return Address.of(server.getServerAddress()).toString();
    }
}
