package org.heapspy.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.heapspy.connection.Address;

/** Builds and finds the programs in other languages that tests run. Each method skips the test if a tool is missing. */
public final class Programs {
    public static final Path EXAMPLES = Path.of("../docs/examples").toAbsolutePath();
    public static final Path C_SERVER = Path.of("../protocol/c").toAbsolutePath();

    /** Some kernels place a program at random where an older AddressSanitizer wants its own memory. */
    public static final String SANITIZED =
            "cc -std=c99 -g -O1 -no-pie -fsanitize=address,undefined -fno-sanitize-recover=all";

    public record Result(int status, String output) {}

    private Programs() {}

    public static void require(String tool) {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(folder -> Files.isExecutable(Path.of(folder, tool))),
                "There is no " + tool + ".");
    }

    public static void requireLibgc() {
        assumeTrue(Files.exists(Path.of("/usr/include/gc/gc_mark.h")), "There is no libgc-dev.");
    }

    /** Skips the test unless this user may make the namespaces that these options of {@code unshare} name. */
    public static void requireNamespaces(String... options) throws IOException {
        require("unshare");
        var trial = new ProcessBuilder("unshare");
        trial.command().addAll(List.of(options));
        trial.command().add("true");
        trial.environment().put("LC_ALL", "C");
        Result result = run(trial);
        assumeFalse(
                result.output().matches("(?s).*(Operation not permitted|Permission denied).*"),
                "This user may not make namespaces.");
        assertThat(result.status()).as(result.output()).isZero();
    }

    /** With warnings as errors. {@code compiler} includes its own options, and {@code after} comes after the source. */
    public static Path build(String compiler, Path source, Path output, String... after) throws IOException {
        require(compiler.split(" ", -1)[0]);
        List<String> line = new ArrayList<>(
                List.of((compiler + " -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror -pthread").split(" ")));
        line.addAll(List.of("-I" + C_SERVER, "-o", output.toString(), source.toString()));
        line.addAll(List.of(after));
        assertThat(output(new ProcessBuilder(line))).isEmpty();
        assertThat(output).exists();
        return output;
    }

    /** The command that runs a test's {@code main} method in a JVM of its own. */
    public static List<String> javaCommand(List<String> options, Class<?> main, String... arguments) {
        List<String> line =
                new ArrayList<>(List.of(Jdks.OURS + "/bin/java", "-cp", System.getProperty("java.class.path")));
        line.addAll(options);
        line.add(main.getName());
        line.addAll(List.of(arguments));
        return line;
    }

    /** Runs a test's {@code main} method, which must exit with 0. */
    public static void runMain(Class<?> main, Path argument) throws IOException {
        Result result = run(new ProcessBuilder(javaCommand(List.of(), main, argument.toString())));
        assertThat(result.status()).as(result.output()).isZero();
    }

    public static String output(ProcessBuilder command) throws IOException {
        return run(command).output();
    }

    public static Result run(ProcessBuilder command) throws IOException {
        Process process = command.redirectErrorStream(true).start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Result(process.onExit().join().exitValue(), printed);
    }

    /** For a program that must be told its port. */
    public static Address freeAddress() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return new Address("127.0.0.1", socket.getLocalPort());
        }
    }
}
