package org.heapspy.hotspot.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.heapspy.source.Threads;
import org.heapspy.storage.TemporaryFolderException;

/** Gives a JVM diagnostic commands through the JDK's own tool. A process, unlike an attach call, can be timed out. */
record Jcmd(JvmProcess target, Path folder) {
    static final Duration USUAL = Duration.ofSeconds(12);
    private static final Path TOOL =
            Path.of(System.getProperty("java.home"), "bin", File.separatorChar == '/' ? "jcmd" : "jcmd.exe");

    /** What comes before the process's number. The options halve its start-up. */
    static final List<String> TOOL_LINE = List.of(
            TOOL.toString(),
            "-J-XX:TieredStopAtLevel=1",
            "-J-XX:+UseSerialGC",
            "-J-XX:-UsePerfData",
            "-J-Dsun.tools.attach.attachTimeout=7000");

    /** Options that are meant for the user's JVM must not reach the tool's. */
    static ProcessBuilder undisturbed(List<String> line) {
        var builder = new ProcessBuilder(line).redirectErrorStream(true);
        builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"));
        return builder;
    }

    /** Returns what the commands print. The message of a failure is its likely cause. */
    String run(Duration timeout, List<String> commands) throws IOException {
        if (!Files.isExecutable(TOOL)) {
            throw new IOException("heapspy runs on a Java without jcmd. Run it on a full JDK");
        }
        Optional<AttachCheck.Obstacle> obstacle = AttachCheck.onceStarted(target);
        if (obstacle.isPresent()) {
            throw new IOException("it " + obstacle.get().predicate);
        }
        Path script;
        try {
            script = Files.write(Files.createTempFile(folder, "jcmd", ".in"), commands);
        } catch (IOException e) {
            throw new TemporaryFolderException(folder.resolveSibling(".").normalize(), e);
        }
        List<String> line = new ArrayList<>(TOOL_LINE);
        line.addAll(List.of(Long.toString(target.pid()), "-f", script.toString()));
        Process tool = undisturbed(line).start();
        // Read the output through a pipe, since a full disk would silently truncate a file.
        var output = new FutureTask<>(tool.getInputStream()::readAllBytes);
        Threads.start("jcmd output", output);
        try {
            if (!tool.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
                throw new IOException("it did not answer in " + timeout.toSeconds()
                        + " s. It may be hung, in a long collection, or paused by another heapspy");
            }
            String printed = new String(output.get(), UTF_8);
            if (tool.exitValue() != 0) {
                throw new IOException(causeIn(printed));
            }
            return printed;
        } catch (ExecutionException e) {
            throw new IOException("jcmd's answer cannot be read", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } finally {
            tool.destroyForcibly();
            Files.deleteIfExists(script);
        }
    }

    private static String causeIn(String printed) {
        if (printed.contains("Unable to open socket file")) {
            return "it does not answer attach requests. It may be hung, or paused by another heapspy";
        } else if (printed.matches("(?s).*(not permitted|Permission denied|not secure|Access is denied).*")) {
            return "it belongs to another user. Run heapspy as that user";
        }
        return "jcmd says '"
                + printed.lines()
                        .filter(line -> !line.matches("\\d+:"))
                        .findFirst()
                        .orElse("") + "'";
    }
}
