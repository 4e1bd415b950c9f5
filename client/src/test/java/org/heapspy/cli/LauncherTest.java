package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the launcher, through a link, on a {@code java} that prints its arguments. */
@EnabledOnOs(OS.LINUX)
class LauncherTest {
    private static final String SERIAL = "-XX:+UseSerialGC";

    @TempDir
    Path folder;

    private Path jar;

    @BeforeEach
    void install() throws Exception {
        Path clone = folder.toRealPath().resolve("a clone");
        jar = Files.createFile(
                Files.createDirectories(clone.resolve("client/target")).resolve("heapspy.jar"));
        Path launcher = Files.copy(Path.of("../heapspy"), clone.resolve("heapspy"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.createSymbolicLink(folder.resolve("link"), launcher);
        Path java = Files.createDirectories(folder.resolve("bin")).resolve("java");
        Files.writeString(java, "#!/bin/sh\nprintf '%s\\n' \"$@\"\n");
        assertThat(java.toFile().setExecutable(true)).isTrue();
    }

    @Test
    void findsItsJarAndPassesArgumentsWhole() throws Exception {
        assertThat(javaArguments(Map.of(), "info", "my gc.log")).endsWith("-jar", jar.toString(), "info", "my gc.log");
    }

    @Test
    void aCommandRunsUnderTheSerialCollectorAndTheWindowDoesNot() throws Exception {
        assertThat(javaArguments(Map.of("JAVA_OPTS", "-Xmx1g"), "record")).contains(SERIAL, "-Xmx1g");
        assertThat(javaArguments(Map.of())).contains("-jar").doesNotContain(SERIAL);
    }

    @ParameterizedTest
    @CsvSource({
        "JAVA_OPTS, -XX:+UseZGC",
        "JAVA_OPTS, @options.txt",
        "JAVA_TOOL_OPTIONS, -XX:+UseG1GC",
        "JDK_JAVA_OPTIONS, -XX:+UseParallelGC",
        "_JAVA_OPTIONS, -XX:VMOptionsFile=options.txt"
    })
    void leavesTheCollectorToWhoeverTunesTheJvm(String variable, String options) throws Exception {
        assertThat(javaArguments(Map.of(variable, options), "record"))
                .endsWith("record")
                .doesNotContain(SERIAL);
    }

    private List<String> javaArguments(Map<String, String> variables, String... arguments) throws Exception {
        var builder = new ProcessBuilder(folder.resolve("link").toString());
        builder.command().addAll(List.of(arguments));
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment().put("JAVA_HOME", folder.toString());
        builder.environment().putAll(variables);
        Process launcher = builder.start();
        List<String> printed = launcher.inputReader(UTF_8).lines().toList();
        assertThat(launcher.waitFor()).isZero();
        return printed;
    }
}
