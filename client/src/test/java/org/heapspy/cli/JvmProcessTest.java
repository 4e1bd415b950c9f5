package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.heapspy.connection.GcspyConnection;
import org.heapspy.file.FileSource;
import org.heapspy.model.Report;
import org.heapspy.model.RunTraits;
import org.heapspy.model.StreamLayout;
import org.heapspy.source.RunState;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Guest;
import org.heapspy.testing.GuestJvm;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.PlantedJvm;
import org.heapspy.testing.Waiting;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@EnabledOnOs(OS.LINUX)
@Tag("slow")
class JvmProcessTest {
    @TempDir
    Path folder;

    @Test
    void aJvmThatIsSteppedThroughServeRunsOnAndIsTidiedWhenTheServerIsKilled() throws Exception {
        try (var guest = new GuestJvm(GuestJvm.OUR_JDK, folder, "-XX:+UseG1GC")) {
            Process server = start("serve", "pid:" + guest.process.pid(), "--port", "0");
            try (var client = new GcspyConnection(Processes.addressOf(server), true)) {
                Collected seen = Collected.watching(client);
                eventually(() -> assertThat(seen.state).isEqualTo(RunState.PAUSED));
                eventually(guest::assertFrozen);
                int frames = seen.frames.size();
                for (int step = 1; step <= 8; step++) {
                    client.control().orElseThrow().step();
                    seen.awaitPausedAt(frames + step);
                    guest.assertFrozen();
                }
                assertThat(seen.last().spaces().get(0).layout().streams())
                        .extracting(StreamLayout::name)
                        .contains("Used", "Type");
                assertThat(guest.process.isAlive()).isTrue();

                Waiting.exitStatusOf(server.destroyForcibly());
                guest.assertRunning();
                eventually(
                        () -> assertThat(guest.logOutputs()).contains("own.log").doesNotContain("heapspy"));
                eventually(() -> assertThat(folder.resolve("tmp")).isEmptyDirectory());
            } finally {
                server.destroyForcibly();
            }
        }
    }

    @Test
    void anIdleJvmIsSteppedThroughServeWithNoCollection() throws Exception {
        try (var jvm = new PlantedJvm(Jdks.OURS, folder, "-XX:+UseG1GC -Xmn32m")) {
            Process server = start("serve", "pid:" + jvm.process.pid(), "--port", "0");
            try (var client = new GcspyConnection(Processes.addressOf(server), true)) {
                Collected seen = Collected.watching(client);
                eventually(() -> assertThat(seen.state).isEqualTo(RunState.PAUSED));
                int frames = seen.frames.size();
                for (int step = 1; step <= 3; step++) {
                    client.control().orElseThrow().step();
                    seen.awaitPausedAt(frames + step);
                }
                assertThat(jvm.log).content().doesNotContain("Pause");
            } finally {
                server.destroyForcibly();
            }
        }
    }

    @Test
    void classesOfARunningJvmAreExported() throws Exception {
        try (var guest = new GuestJvm(GuestJvm.OUR_JDK, folder)) {
            Process export = start("export", "pid:" + guest.process.pid(), "--table", "classes", "--format", "csv");
            assertThat(new String(export.getInputStream().readAllBytes(), UTF_8))
                    .contains("Guest$Marker\"," + Guest.MARKERS + ",");
            assertThat(Waiting.exitStatusOf(export)).isZero();
        }
    }

    @Test
    void runPassesOnInputOutputAndStatus() throws Exception {
        Process run = Processes.start(
                folder,
                List.of(),
                Stream.of(
                                List.of("run", "--headless", "--record", "run", "--"),
                                GuestJvm.command(GuestJvm.OUR_JDK, folder),
                                List.of("100"))
                        .flatMap(List::stream)
                        .toList());
        try (Writer input = run.outputWriter(UTF_8)) {
            input.write("this");
        }
        assertThat(new String(run.getInputStream().readAllBytes(), UTF_8)).isEqualTo("read this\n");
        assertThat(Waiting.exitStatusOf(run)).isEqualTo(7);
        Collected back = Collected.from(new FileSource(folder.resolve("run")));
        assertThat(back.frames).anyMatch(frame -> frame.readings().cause().equals("System.gc()"));
        assertThat(back.reports).contains(new Report.Status(Report.ProgramState.ENDED));
    }

    /** Those that go through {@code heapspy run} are recorded, since there is no display. */
    @ParameterizedTest
    @MethodSource
    void everyJvmCommandLineOfTheManualGivesAHeap(String line) throws Exception {
        writeApp();
        List<String> words = new ArrayList<>(List.of(line.replace("'", "").split(" +")));
        words.set(words.indexOf("java"), GuestJvm.OUR_JDK + "/bin/java");
        words.addAll(List.of("beats", "150"));
        if (line.startsWith("./heapspy") && !line.contains("--headless")) {
            words.addAll(2, List.of("--headless", "--record", "run.heapspy"));
        }
        Process process = line.startsWith("java")
                ? new ProcessBuilder(words).directory(folder.toFile()).start()
                : Processes.start(folder, List.of(), words.subList(1, words.size()));
        process.getOutputStream().close();
        String complaints = new String(process.getErrorStream().readAllBytes(), UTF_8);
        Jdks.skipIfCollectorIsMissing(complaints);
        assertThat(Waiting.exitStatusOf(process)).as(complaints).isEqualTo(7);

        String output =
                Stream.of("gc.log", "gc.jfr").filter(line::contains).findFirst().orElse("run.heapspy");
        Collected run = Collected.from(new FileSource(folder.resolve(output)));
        assertThat(run.frames).isNotEmpty();
        assertThat(run.warnings).noneMatch(Warning::dataLost);
        if (line.matches(".*Use(G1|Parallel|Serial)GC.*")) {
            assertThat(run.run.traits().tiles()).isEqualTo(RunTraits.TileMeaning.MAP);
        }
    }

    static Set<String> everyJvmCommandLineOfTheManualGivesAHeap() throws IOException {
        Set<String> lines = new TreeSet<>();
        try (Stream<Path> docs = Files.list(Path.of("../docs"))) {
            for (Path page : Stream.concat(Stream.of(Path.of("../README.md")), docs.filter(Files::isRegularFile))
                    .toList()) {
                Files.readAllLines(page).stream()
                        .filter(line -> line.matches("(java|\\./heapspy run) .*"))
                        // That one is for JDK 8, on which LegacyLogTest runs its flags.
                        .filter(line -> !line.contains("-Xloggc"))
                        .forEach(line -> lines.add(line.replaceFirst(" +#.*", "")));
            }
        }
        return lines;
    }

    private void writeApp() throws IOException {
        var manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, Guest.class.getName());
        try (var jar = new JarOutputStream(Files.newOutputStream(folder.resolve("app.jar")), manifest)) {
            for (Class<?> part : Guest.class.getNestMembers()) {
                String name = part.getName().replace('.', '/') + ".class";
                jar.putNextEntry(new JarEntry(name));
                try (InputStream code = part.getResourceAsStream("/" + name)) {
                    code.transferTo(jar);
                }
            }
        }
    }

    private Process start(String... arguments) throws IOException {
        return Processes.start(folder, List.of(), List.of(arguments));
    }
}
