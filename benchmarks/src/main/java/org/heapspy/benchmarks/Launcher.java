package org.heapspy.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Runs {@code ./heapspy}, by default with {@code -Xmx512m}, and with a temporary folder for its files and settings. */
record Launcher(Path folder) implements AutoCloseable {
    static final String JAVA_BIN = System.getProperty("java.home") + "/bin/";

    Launcher() throws IOException {
        this(Files.createTempDirectory("heapspy-benchmark"));
    }

    Process start(String... arguments) throws IOException {
        return startIn("512m", arguments);
    }

    /** What a command prints, as JSON values. */
    List<JsonNode> json(String... arguments) throws IOException, InterruptedException {
        Process command = start(arguments);
        List<JsonNode> values = jsonOf(command);
        if (command.waitFor() != 0) {
            throw new IOException("heapspy " + String.join(" ", arguments) + " failed");
        }
        return values;
    }

    /** Reads JSON lines, or one JSON list. */
    static List<JsonNode> jsonOf(Process command) throws IOException {
        return new ObjectMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(command.getInputStream())
                .readAll();
    }

    /** The command for a JVM that has this one's class path. */
    static ProcessBuilder java(List<String> options, Class<?> main, String... arguments) {
        var builder = new ProcessBuilder(JAVA_BIN + "java", "-cp", System.getProperty("java.class.path"));
        builder.command().addAll(options);
        builder.command().add(main.getName());
        builder.command().addAll(List.of(arguments));
        return builder;
    }

    /** Runs a diagnostic command in a JVM, and returns its output. */
    static String jcmd(Process jvm, String... command) throws IOException {
        var builder = new ProcessBuilder(JAVA_BIN + "jcmd", Long.toString(jvm.pid()));
        builder.command().addAll(List.of(command));
        return new String(
                builder.redirectErrorStream(true).start().getInputStream().readAllBytes(), UTF_8);
    }

    Process startIn(String heap, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("./heapspy"));
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("JAVA_OPTS", "-Xmx" + heap + " -Djava.util.prefs.userRoot=" + folder);
        builder.environment().put("XDG_CACHE_HOME", folder.toString());
        return builder.start();
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(path -> path.toFile().delete());
        }
    }
}
