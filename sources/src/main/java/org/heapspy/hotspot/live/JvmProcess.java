package org.heapspy.hotspot.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.model.Readings;
import org.heapspy.storage.TemporaryFolder;

/**
 * The process of a JVM, and what the system tells of it. In a container its files are not where ours are.
 *
 * @param proc its folder in procfs, which only Linux has
 */
record JvmProcess(ProcessHandle process, Path proc) {
    /** The start time that the system reports for a process can be wrong by this much. */
    private static final Duration START_SLACK = Duration.ofSeconds(2);

    private static final Pattern MAPPED_COUNTERS = Pattern.compile("/(hsperfdata_[^/\\n]+/\\d+)\\n");

    JvmProcess(ProcessHandle process) {
        this(process, Path.of("/proc", Long.toString(process.pid())));
    }

    long pid() {
        return process.pid();
    }

    boolean hasProcfs() {
        return Files.isDirectory(proc);
    }

    /** Java takes a process for alive until its parent has collected its exit status. */
    boolean isAlive() {
        return process.isAlive()
                && !(status("State").startsWith("Z") && status("Threads").equals("1"));
    }

    /** Waits a moment, since a JVM that is on its way out answers nobody and yet seems alive. */
    boolean isEnding() {
        if (isAlive()) {
            process.onExit().completeOnTimeout(process, 1, TimeUnit.SECONDS).join();
        }
        return !isAlive();
    }

    boolean isStopped() {
        return status("State").matches("(?i)t.*");
    }

    boolean isOurChild() {
        return process.parent().filter(ProcessHandle.current()::equals).isPresent();
    }

    /** Its {@code /tmp}, as we reach it. */
    Path temporaryFolder() {
        return hasProcfs() ? proc.resolve("root/tmp") : TemporaryFolder.path();
    }

    /** Whether it has a user or a {@code /tmp} of its own, so that our temporary folder is of no use to it. */
    boolean isApart() throws IOException {
        return hasProcfs() && (hasOtherUser() || !Files.isSameFile(temporaryFolder(), Path.of("/tmp")));
    }

    boolean hasOtherUser() throws IOException {
        return hasProcfs() && !Files.getOwner(statusFile()).equals(Files.getOwner(Path.of("/proc/self/status")));
    }

    /** False for a JVM in a container. */
    boolean seesOurProcesses() throws IOException {
        return Files.isSameFile(proc.resolve("ns/pid"), Path.of("/proc/self/ns/pid"));
    }

    /** A file that belongs to the JVM's user. */
    Path statusFile() {
        return proc.resolve("status");
    }

    Path attachSocket() {
        return temporaryFolder().resolve(".java_pid" + ownPid());
    }

    /** Its performance counters, if it publishes them. A JVM that was killed leaves its file for the next process with that number. */
    Optional<Path> counterFile() {
        if (!hasProcfs()) {
            return PerfCounters.files(temporaryFolder(), ownPid())
                    .filter(this::startedBefore)
                    .findFirst();
        }
        return MAPPED_COUNTERS
                .matcher(procText("maps"))
                .results()
                .map(found -> temporaryFolder().resolve(found.group(1)))
                .filter(file -> file.endsWith(ownPid()))
                .findFirst();
    }

    private boolean startedBefore(Path counterFile) {
        Instant vmStart = Instant.ofEpochMilli(PerfCounters.read(counterFile).number("sun.rt.createVmBeginTime"));
        return process.info()
                .startInstant()
                .filter(start -> start.isBefore(vmStart.plus(START_SLACK)))
                .isPresent();
    }

    /** The JVM has this thread exactly if it logs asynchronously, wherever the option came from. */
    boolean hasAsyncLogThread() {
        try (Stream<Path> threads = Files.list(proc.resolve("task"))) {
            return threads.anyMatch(
                    thread -> procText("task/" + thread.getFileName() + "/comm").startsWith("AsyncLog"));
        } catch (IOException | UncheckedIOException gone) {
            return false;
        }
    }

    /** Those after the program's name. */
    private List<String> arguments() {
        return hasProcfs()
                ? Stream.of(procText("cmdline").split("\0")).skip(1).toList()
                : process.info().arguments().map(List::of).orElse(List.of());
    }

    JvmOptions options() {
        Map<String, String> environment = Stream.of(procText("environ").split("\0"))
                .map(variable -> variable.split("=", 2))
                .filter(parts -> parts.length == 2)
                .collect(Collectors.toMap(parts -> parts[0], parts -> parts[1], (first, second) -> first));
        return JvmOptions.of(
                arguments(), environment, name -> proc.resolve(name.startsWith("/") ? "root" + name : "cwd/" + name));
    }

    /** Empty if the file cannot be read. */
    String procText(String name) {
        try {
            return new String(Files.readAllBytes(proc.resolve(name)), UTF_8);
        } catch (IOException unreadable) {
            return "";
        }
    }

    /** Unknown without procfs, and once it has ended. */
    long residentBytes() {
        String size = status("VmRSS");
        return size.isEmpty() ? Readings.UNKNOWN : 1024 * Long.parseLong(size, 0, size.indexOf(' '), 10);
    }

    String status(String field) {
        return procText("status")
                .lines()
                .filter(line -> line.startsWith(field + ":"))
                .map(line -> line.substring(field.length() + 1).strip())
                .findFirst()
                .orElse("");
    }

    /** The pid as the JVM itself sees it, which differs in a container. */
    private String ownPid() {
        String numbers = status("NSpid");
        return numbers.isEmpty() ? Long.toString(pid()) : numbers.substring(numbers.lastIndexOf('\t') + 1);
    }
}
