package org.heapspy.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A real JVM that runs {@link Guest}, and keeps a GC log of its own. */
public final class GuestJvm implements AutoCloseable {
    public static final Path OUR_JDK = Path.of(System.getProperty("java.home"));
    private static final Pattern PAUSE = Pattern.compile("GC\\((\\d+)\\) (?:[YOyo]: )?Pause .* (\\d+[.,]\\d+)ms");
    public final Process process;
    private final Path jdk;
    private final Path folder;

    public GuestJvm(Path jdk, Path folder, String... options) throws IOException {
        this.jdk = jdk;
        this.folder = folder;
        process = new ProcessBuilder(command(jdk, folder, options))
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile())
                .start();
        eventually(() -> assertThat(beats()).isPositive());
    }

    /** Ours, and those from 17 on that lie beside it. */
    public static List<Path> jdks() throws IOException {
        Set<Path> found = new TreeSet<>(Set.of(OUR_JDK.toRealPath()));
        try (Stream<Path> homes = Files.list(OUR_JDK.getParent())) {
            for (Path home : homes.filter(
                            home -> Files.exists(home.resolve("bin/jcmd")) && Files.exists(home.resolve("release")))
                    .toList()) {
                if (Pattern.compile("JAVA_VERSION=\"(1[7-9]|2\\d)")
                        .matcher(Files.readString(home.resolve("release")))
                        .find()) {
                    found.add(home.toRealPath());
                }
            }
        }
        return List.copyOf(found);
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
                                System.getProperty("java.class.path"),
                                Guest.class.getName(),
                                folder.resolve("beats").toString()))
                .flatMap(words -> words)
                .toList();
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
        try {
            return new String(
                    new ProcessBuilder(
                                    jdk.resolve("bin/jcmd").toString(), Long.toString(process.pid()), "VM.log", "list")
                            .start()
                            .getInputStream()
                            .readAllBytes(),
                    UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void assertRunning() {
        long before = beats();
        eventually(() -> assertThat(beats()).isGreaterThan(before + 20));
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
