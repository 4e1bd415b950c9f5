package org.heapspy.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A real JVM that runs {@link Guest}, and keeps a GC log of its own. */
public final class GuestJvm implements AutoCloseable {
    public static final Path OUR_JDK = Jdks.OURS;
    private static final Pattern PAUSE = Pattern.compile("GC\\((\\d+)\\) (?:[YOyo]: )?Pause .* (\\d+[.,]\\d+)ms");
    public final Process process;
    private final Path jdk;
    private final Path folder;

    /** Skips the test if the JDK lacks the collector. */
    public GuestJvm(Path jdk, Path folder, String... options) throws IOException {
        this(command(jdk, folder, options), jdk, folder);
    }

    public GuestJvm(List<String> command, Path jdk, Path folder) throws IOException {
        this.jdk = jdk;
        this.folder = folder;
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile())
                .start();
        eventually(() -> assertThat(beats() > 0 || !process.isAlive())
                .as("the JVM has started or ended")
                .isTrue());
        if (beats() == 0) {
            throw Jdks.failedStart(command, process.exitValue(), output());
        }
    }

    /** The JDKs that can run {@link Guest}. */
    public static List<Path> jdks() throws IOException {
        return Jdks.all().entrySet().stream()
                .filter(jdk -> jdk.getKey() >= 17)
                .map(Map.Entry::getValue)
                .toList();
    }

    public static List<String> command(Path jdk, Path folder, String... options) {
        return Stream.of(
                        Stream.of(
                                jdk.resolve("bin/java").toString(),
                                "-Xmx64m",
                                "-Xlog:gc,gc+phases:file=\"" + folder.resolve("own.log") + "\"::filecount=0"),
                        Stream.of(options),
                        Stream.of(
                                "-cp",
                                Jdks.placeOf(Guest.class),
                                Guest.class.getName(),
                                folder.resolve("beats").toString()))
                .flatMap(words -> words)
                .toList();
    }

    public String output() throws IOException {
        return Files.readString(folder.resolve("output"));
    }

    public long beats() {
        return folder.resolve("beats").toFile().length();
    }

    /** Each pause in its own log, as the GC id and the length in microseconds. */
    public List<String> pauses() throws IOException {
        return PAUSE.matcher(Files.readString(folder.resolve("own.log")))
                .results()
                .map(found ->
                        found.group(1) + " " + Long.parseLong(found.group(2).replaceAll("[.,]", "")))
                .toList();
    }

    public String logOutputs() {
        return Jdks.jcmd(jdk, process.pid(), "VM.log", "list");
    }

    public void assertRunning() {
        long before = beats();
        eventually(() -> assertThat(beats()).isGreaterThan(before + 20));
    }

    /** Asserts that the JVM gets through several collections, any of which a gate could freeze. */
    public void assertCollecting() {
        long before = folder.resolve("own.log").toFile().length();
        eventually(() -> assertThat(folder.resolve("own.log").toFile().length()).isGreaterThan(before + 1500));
    }

    public void assertFrozen() {
        // A write that was under way when the JVM stopped may still land.
        long before = beats() + 1;
        LockSupport.parkNanos(30_000_000);
        assertThat(beats()).isLessThanOrEqualTo(before);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
