package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.heapspy.testing.Jdks;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each of the manual's command lines in a shell, among files of the names that it uses. */
@EnabledOnOs(OS.LINUX)
class ManualTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath();
    private static final Pattern COMMAND = Pattern.compile("(?ms)^```sh$(.*?)^```$");
    private static final Pattern NO_WINDOW =
            Pattern.compile("heapspy (list|info|export|why|check|report|record|render|serve|run --headless)\\b");

    @TempDir
    static Path folder;

    private static Process jvm;

    @BeforeAll
    static void makeWhatTheManualNames() throws Exception {
        Jdks.runLoad(Jdks.OURS, folder, "-Xmx64m -Xlog:gc*:file=gc.log", "4 300");
        jvm = new ProcessBuilder(Jdks.OURS + "/bin/java", "-Xmx64m", "-XX:+UseG1GC", "Load", "4", "100000000")
                .directory(folder.toFile())
                .start();
        eventually(() -> assertThat(
                        Jdks.jcmd(Jdks.OURS, jvm.pid(), "GC.heap_dump", '"' + folder.toString() + "/heap.hprof\""))
                .contains("created"));
        Files.createSymbolicLink(folder.resolve("docs"), ROOT.resolve("docs"));
        Files.writeString(
                folder.resolve("heapspy"),
                "#!/bin/sh\nexec \"$JAVA\" -XX:TieredStopAtLevel=1 " + Main.class.getName() + " \"$@\"\n");
        assertThat(shell("""
                        chmod +x heapspy; mkdir logs; cp gc.log logs; : >logs.zip;  cp docs/homework/ring.gc .
                        for name in before after; do cp gc.log $name.log; cp heap.hprof $name.hprof; done
                        sed s/CopyingCollector/MyCollector/g docs/homework/CopyingCollector.java >MyCollector.java
                        """).waitFor()).isZero();
    }

    @AfterAll
    static void endTheJvm() {
        jvm.destroyForcibly().onExit().join();
    }

    static Stream<String> commands() throws IOException {
        var pages = new StringBuilder(Files.readString(ROOT.resolve("README.md")));
        try (var manual = Files.newDirectoryStream(ROOT.resolve("docs"), "*.md")) {
            for (Path page : manual) {
                pages.append(Files.readString(page));
            }
        }
        return COMMAND.matcher(pages)
                .results()
                .flatMap(block -> block.group(1).lines())
                .map(line -> line.replaceFirst(" +#.*", ""))
                .filter(line -> line.matches("(\\./)?heapspy\\b.*"))
                .distinct();
    }

    /** With no display, a command for the window gets as far as asking for one. */
    @ParameterizedTest
    @MethodSource("commands")
    void aCommandOfTheManualRuns(String command) throws Exception {
        Files.deleteIfExists(folder.resolve("gc.html"));
        Files.deleteIfExists(folder.resolve("run.heapspy"));
        if (command.contains("export run.heapspy")) {
            CommandResult.of("record", folder + "/logs", "-o", folder + "/run.heapspy");
        }
        Process process = shell("exec "
                + command.replace("pid:1234", "pid:" + jvm.pid())
                        .replaceFirst("com\\.\\w+\\.Session", "java.lang.String")
                        .replace("gc.log.3", "gc.log")
                        .replace("-jar app.jar", "Load 4 300")
                        .replace("200ms", "200s")
                        .replace("--fail-on warning", "--fail-on warning --count 2")
                        .replace("heapspy record", "heapspy record --count 2")
                        .replace("heapspy serve", "heapspy serve --port 0"));
        try {
            if (command.contains("heapspy serve")) {
                assertThat(process.inputReader(UTF_8).readLine()).startsWith("listening on");
                return;
            }
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);

            if (NO_WINDOW.matcher(command).find()) {
                assertThat(process.waitFor()).as(output).isZero();
            } else {
                assertThat(output).contains("There is no display");
            }
        } finally {
            process.destroy();
            process.waitFor();
        }
    }

    private static Process shell(String script) throws IOException {
        var builder = new ProcessBuilder("sh", "-c", script)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().remove("DISPLAY");
        builder.environment().put("JAVA", Jdks.OURS + "/bin/java");
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path") + ":.");
        builder.environment().put("PATH", folder + ":" + Jdks.OURS + "/bin:" + System.getenv("PATH"));
        return builder.start();
    }
}
