package org.heapspy.hotspot.live;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.heapspy.source.SourceException;

/** The process of a JVM, and where it keeps its temporary files. In a container those are not where ours are. */
record Target(ProcessHandle process) {
    private static final Duration STARTING = Duration.ofSeconds(3);
    private static final int SIGQUIT_BIT = 1 << 2;

    /** Attaching sends SIGQUIT, which ends any other program, so nothing doubtful gets past here. */
    static Target attachable(long pid) throws SourceException {
        var target = new Target(ProcessHandle.of(pid)
                .filter(found -> pid > 0)
                .orElseThrow(() -> new SourceException(
                        "There is no process " + pid + ". 'heapspy list' names the running JVMs.")));
        long deadline = System.nanoTime() + STARTING.toNanos();
        String objection = target.objection();
        while (!objection.isEmpty() && target.isYoung() && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(50_000_000);
            objection = target.objection();
        }
        if (!objection.isEmpty()) {
            throw new SourceException("Process " + pid + " " + objection);
        }
        return target;
    }

    long pid() {
        return process.pid();
    }

    /** Its {@code /tmp}, as we reach it. */
    Path temporaryFolder() {
        return Files.isDirectory(proc()) ? proc().resolve("root/tmp") : Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** Whether it has a user or a {@code /tmp} of its own, so that our temporary folder is of no use to it. */
    boolean isApart() throws IOException {
        return Files.isDirectory(proc())
                && !(Files.isSameFile(temporaryFolder(), Path.of("/tmp"))
                        && owner().equals(Files.getOwner(Path.of("/proc/self/status"))));
    }

    UserPrincipal owner() throws IOException {
        return Files.getOwner(proc().resolve("status"));
    }

    /** Its performance counters, if it publishes them. */
    Optional<Path> counterFile() {
        return Counters.files(temporaryFolder()).stream()
                .filter(file -> file.endsWith(ownPid()))
                .findFirst();
    }

    private String objection() {
        if (process.equals(ProcessHandle.current())) {
            return "is heapspy itself, which cannot hold its own collections. Watch it from another heapspy.";
        } else if (!Files.isDirectory(proc())) {
            return counterFile().isPresent()
                    ? ""
                    : "is not a HotSpot JVM of this user's. 'heapspy list' names those that are.";
        }
        String libraries;
        try {
            libraries = Files.readString(proc().resolve("maps"), ISO_8859_1);
        } catch (IOException e) {
            return "belongs to another user. Run heapspy as that user.";
        }
        if (libraries.contains("/libj9vm")) {
            return "is an OpenJ9 JVM, which cannot be watched live. Run it with -verbose:gc or -Xtrace, and open the file.";
        } else if (!libraries.contains("/libjvm.so") || !status("Tgid").equals(Long.toString(pid()))) {
            return "is not a JVM. 'heapspy list' names those that are.";
        } else if (status("State").matches("(?i)t.*")) {
            return "is stopped, as by Ctrl-Z or a debugger. Let it continue first.";
        }
        boolean listens = (new BigInteger("0" + status("SigCgt"), 16).intValue() & SIGQUIT_BIT) != 0
                || Files.exists(temporaryFolder().resolve(".java_pid" + ownPid()));
        return listens
                ? ""
                : "takes no attach requests, probably because of -Xrs or -XX:+DisableAttachMechanism. Start it with 'heapspy run'.";
    }

    /** The system's idea of a start time can be a second or so out. */
    private boolean isYoung() {
        return process.isAlive()
                && process.info()
                        .startInstant()
                        .filter(start -> start.plus(STARTING).isAfter(Instant.now()))
                        .isPresent();
    }

    /** In a container it has another number. */
    private String ownPid() {
        String numbers = status("NSpid");
        return numbers.isEmpty() ? Long.toString(pid()) : numbers.substring(numbers.lastIndexOf('\t') + 1);
    }

    private String status(String field) {
        try {
            return Files.readAllLines(proc().resolve("status"), ISO_8859_1).stream()
                    .filter(line -> line.startsWith(field + ":"))
                    .map(line -> line.substring(field.length() + 1).strip())
                    .findFirst()
                    .orElse("");
        } catch (IOException gone) {
            return "";
        }
    }

    private Path proc() {
        return Path.of("/proc", Long.toString(pid()));
    }
}
