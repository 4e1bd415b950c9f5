package org.heapspy.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.heapspy.storage.TemporaryFolder;

/** Measures the memory and disk that {@code watch} uses over a given number of minutes, on a JVM that collects often. */
public final class WatchSoak {
    private static final int REPORTS = 12;

    private WatchSoak() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Duration step = Duration.ofMinutes(Long.parseLong(args[0])).dividedBy(REPORTS);
        try (var launcher = new Launcher();
                DumpedJvm jvm = Ticker.start(20, 4000, "-XX:+UseG1GC", "-Xmx128m", "-Xmn6m")) {
            Process watch = launcher.start(
                    "watch",
                    "pid:" + jvm.process().pid(),
                    "--when",
                    "gc.pause > 10min",
                    "-o",
                    launcher.folder().toString());
            System.out.println(" minute   resident, MB   disk, MB");
            for (int report = 1; report <= REPORTS; report++) {
                Thread.sleep(step.toMillis());
                System.out.printf(
                        "%7d %14.1f %10.1f%n",
                        step.multipliedBy(report).toMinutes(),
                        residentBytes(watch) / 0x1p20,
                        diskBytes(watch) / 0x1p20);
            }
            jvm.process().destroyForcibly();
            watch.getInputStream().transferTo(System.out);
            System.out.println("exit " + watch.waitFor());
        }
    }

    private static long residentBytes(Process watch) throws IOException {
        return Files.readAllLines(Path.of("/proc/" + watch.pid() + "/status")).stream()
                .filter(line -> line.startsWith("VmRSS"))
                .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }

    /** The size of the process's deleted but open files, and of the folder that the JVM logs into. */
    private static long diskBytes(Process watch) throws IOException {
        Map<Path, Long> sizes = new HashMap<>();
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/" + watch.pid() + "/fd"))) {
            for (Path descriptor : descriptors.toList()) {
                try {
                    Path file = Files.readSymbolicLink(descriptor);
                    if (file.toString().endsWith("(deleted)")) {
                        sizes.put(file, descriptor.toFile().length());
                    }
                } catch (NoSuchFileException ignored) {
                    // It has just been closed.
                }
            }
        }
        try (var folders = Files.newDirectoryStream(TemporaryFolder.path(), "heapspy-jvm-" + watch.pid() + "-*");
                Stream<Path> files = Files.walk(folders.iterator().next())) {
            files.forEach(file -> sizes.put(file, file.toFile().length()));
        }
        return sizes.values().stream().mapToLong(Long::longValue).sum();
    }
}
