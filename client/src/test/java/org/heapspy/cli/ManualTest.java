package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.Programs;
import org.heapspy.testing.Waiting;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the manual's command lines in a shell. {@code ManualWindowTest} has those that open the window. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class ManualTest {

    @TempDir
    static Path folder;

    private static Manual manual;

    @BeforeAll
    static void start() throws Exception {
        manual = new Manual(folder);
    }

    @AfterAll
    static void endTheJvm() {
        manual.close();
    }

    static Stream<String> commands() throws IOException {
        return Manual.commands("(\\./)?heapspy " + Manual.COMMANDS + "\\b.*|.* \\| \\./heapspy -|jcmd .*");
    }

    /** {@code JvmWindowTest} opens the window of {@code run}. */
    @ParameterizedTest
    @MethodSource("commands")
    void aCommandRuns(String command) throws Exception {
        Files.deleteIfExists(folder.resolve("gc.html"));
        Files.deleteIfExists(folder.resolve("run.heapspy"));
        if (command.contains("export run.heapspy")) {
            CommandResult.of("record", folder + "/logs", "-o", folder + "/run.heapspy");
        }
        Process process = manual.shell("exec "
                + manual.runnable(command)
                        .replace("heap_dump heap.hprof", "heap_dump another.hprof")
                        .replace("heapspy run -- ", "heapspy run --headless -- ")
                        .replace("| ./heapspy -", "| ./heapspy info -")
                        .replace("gc.usedAfter > 80% * heap.capacity' -o", "heap.used > 0' --captures 1 -o")
                        .replace("--for 20s", "--for 1s")
                        .replace("-o now.hprof", "-o now.hprof --overwrite")
                        .replace("200ms", "200s")
                        .replace("--fail-on warning", "--fail-on warning --count 2")
                        .replace("heapspy record", "heapspy record --count 2")
                        .replace("heapspy serve", "heapspy serve --port 0"));
        try {
            if (command.contains("heapspy serve")) {
                assertThat(process.inputReader(UTF_8).readLine()).startsWith("listening on");
            } else {
                assertSucceeds(process);
            }
        } finally {
            process.destroy();
            Waiting.exitStatusOf(process);
        }
    }

    static Stream<String> javaCommands() throws IOException {
        return Manual.commands("java .*");
    }

    @ParameterizedTest
    @MethodSource("javaCommands")
    void theFlagsForAFileGiveOneWithCollections(String command, @TempDir Path own) throws Exception {
        Path jdk = command.contains("-Xloggc") ? Jdks.of(8) : Jdks.of(25);
        Jdks.runLoad(jdk, own, "-Xmx64m " + command.replaceAll("^java |'| -jar app.jar", ""), "4 300");

        CommandResult info =
                CommandResult.of("info", "--json", own.resolve(command.contains("gc.jfr") ? "gc.jfr" : "gc.log"));
        assertThat(info.json().get("collections")).as(info.err()).isNotEmpty();
    }

    static Stream<String> compilations() throws IOException {
        return Manual.commands("cc .*");
    }

    /** {@code CServerTest} runs what they make. */
    @ParameterizedTest
    @MethodSource("compilations")
    void theCExamplesCompile(String command) throws Exception {
        Programs.require("cc");
        Programs.requireLibgc();
        assertSucceeds(manual.shell(command.replaceFirst(" && .*", "")));
    }

    private static void assertSucceeds(Process process) throws Exception {
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(Waiting.exitStatusOf(process)).as(output).isZero();
    }
}
