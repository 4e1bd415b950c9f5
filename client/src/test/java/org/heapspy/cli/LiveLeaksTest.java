package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.heapspy.source.Threads;
import org.heapspy.testing.IncidentJvm;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.Programs;
import org.heapspy.testing.Waiting;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code leaks pid:N}. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class LiveLeaksTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"17, G1", "25, Parallel", "17, Serial", "25, Shenandoah"})
    void aDripIsNamedBesideACacheThatTurnsOver(int jdk, String collector) throws IOException {
        Path log = folder.resolve("gc.log");
        try (var jvm =
                new IncidentJvm(Jdks.of(jdk), folder, "drip", "-XX:+Use" + collector + "GC", "-Xlog:gc:file=" + log)) {
            long forced = Files.readAllLines(log).stream()
                    .filter(line -> line.contains("System.gc"))
                    .count();

            CommandResult result = leaks(jvm.process, "--json");

            assertThat(result.status()).as(result.err()).isEqualTo(3);
            assertThat(result.err()).containsPattern("frozen 5 times, for [\\d,]+ ms at the most");
            assertThat(result.json()).singleElement().satisfies(leak -> {
                assertThat(leak.get("holder").asText()).isEqualTo("Incidents.TRAIL");
                assertThat(leak.get("mainClass").asText()).isEqualTo("Incidents$Entry");
                assertThat(leak.get("bytesPerSecond").asLong()).isBetween(10_000L, 140_000L);
                assertThat(leak.get("verdict").asText()).endsWith("-leak");
            });
            assertThat(Files.readAllLines(log))
                    .filteredOn(line -> line.contains("System.gc") || line.contains("Heap Dump"))
                    .hasSize((int) forced);
        }
    }

    @Test
    void aSteadyProgramGetsNothing() throws IOException {
        try (var jvm = new IncidentJvm(Jdks.OURS, folder, "steady")) {
            CommandResult result = leaks(jvm.process);

            assertThat(result.status()).as(result.out()).isZero();
            assertThat(result.out()).startsWith("No leak in ");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        listeners | 1g  | 3 | leak: Tides.LISTENERS      | its old entries are still there
        queue     | 1g  | 0 | no leak: Tides.JOBS        | Its old entries are removed
        queue     | 32m | 3 | backlog: Tides.JOBS        | fills the heap within 15 minutes
        weak      | 1g  | 0 | no leak: Tides.ATTACHMENTS | the next collection clears
        """)
    void whatBecomesOfTheEntriesDecides(String mode, String heap, int status, String verdict, String reason)
            throws IOException {
        Programs.output(new ProcessBuilder(
                Jdks.OURS + "/bin/javac", "-d", folder.toString(), "../benchmarks/src/services/daemon/Tides.java"));
        Process jvm = Jdks.start(
                List.of(
                        Jdks.OURS + "/bin/java",
                        "-Xmx" + heap,
                        "-Xms" + heap,
                        "-cp",
                        folder.toString(),
                        "daemon.Tides",
                        mode),
                folder,
                "ready 0");
        try {
            CommandResult result = leaks(jvm);

            assertThat(result.out()).contains(verdict, reason);
            assertThat(result.status()).isEqualTo(status);
        } finally {
            jvm.destroyForcibly();
        }
    }

    @Test
    void aJvmThatDiesInTheSearchIsJudgedByTheSnapshotsBeforeThat() throws Exception {
        Path log = folder.resolve("safepoints");
        try (var jvm = new IncidentJvm(Jdks.OURS, folder, "drip", "-Xlog:safepoint:file=" + log)) {
            var search = new FutureTask<>(() ->
                    CommandResult.of("leaks", "pid:" + jvm.process.pid(), "--for", "12s", "--max-freeze", "1min"));
            Threads.start("leaks", search);
            Waiting.eventually(
                    Duration.ofSeconds(9),
                    () -> assertThat(contentOf(log.toFile())
                                    .lines()
                                    .filter(line -> line.contains("ClassLoaderHierarchy")))
                            .hasSizeGreaterThanOrEqualTo(4));
            jvm.process.destroyForcibly();

            CommandResult result = Waiting.resultOf("the verdict", search);
            assertThat(result.err()).contains("it ended before", "The verdict rests on the first");
            assertThat(result.out()).contains("leak: Incidents.TRAIL");
            assertThat(result.status()).isEqualTo(3);
        }
    }

    @Test
    void underZgcItSaysWhatToDoInsteadAndWhatThatCosts() throws IOException {
        try (var jvm = new IncidentJvm(Jdks.OURS, folder, "steady", "-XX:+UseZGC")) {
            CommandResult result = leaks(jvm.process);

            assertThat(result.status()).isEqualTo(1);
            assertThat(result.err()).contains("ZGC", "GC.heap_dump", "full collection", "two or three such dumps");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"20", "0s", "-1s", "soon"})
    void aTimeNeedsItsUnit(String time) {
        CommandResult result = CommandResult.of("leaks", "pid:1", "--for=" + time);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("500ms");
    }

    private static CommandResult leaks(Process jvm, String... options) {
        return CommandResult.of("leaks", "pid:" + jvm.pid(), "--for", "7s", "--max-freeze", "1min", options);
    }
}
