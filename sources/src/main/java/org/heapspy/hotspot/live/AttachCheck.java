package org.heapspy.hotspot.live;

import java.io.File;
import java.math.BigInteger;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.heapspy.source.SourceException;
import org.jspecify.annotations.Nullable;

/** Attaching sends SIGQUIT, which ends any other program and makes a JVM print its threads. So a process is refused unless it is certainly a JVM that accepts the signal. */
final class AttachCheck {
    private static final Duration STARTING = Duration.ofSeconds(3);
    private static final int SIGQUIT_BIT = 1 << 2;

    /** Why a process must not be attached to. */
    enum Obstacle {
        ENDED("has ended", false),
        OURSELVES("is heapspy itself, which cannot freeze itself. Watch it from another heapspy", false),
        OTHER_USER("belongs to another user. Run heapspy as that user", false),
        OPENJ9(
                "is an OpenJ9 JVM, which cannot be watched live. Run it with -verbose:gc or -Xtrace, and open the file",
                false),
        NO_JVM("is not a JVM. 'heapspy list' names those that are", true),
        NO_COUNTERS("is not a HotSpot JVM of this user's. 'heapspy list' names those that are", true),
        STOPPED("is stopped, as by Ctrl-Z or a debugger. Let it continue first", false),
        DISABLED("runs with -XX:+DisableAttachMechanism. Start it with 'heapspy run'", false),
        NOT_LISTENING("takes no attach requests, probably because of -Xrs. Start it with 'heapspy run'", true);

        final String predicate;
        private final boolean mayPassAtStart;

        Obstacle(String predicate, boolean mayPassAtStart) {
            this.predicate = predicate;
            this.mayPassAtStart = mayPassAtStart;
        }
    }

    private AttachCheck() {}

    static JvmProcess attachable(long pid) throws SourceException {
        var target = new JvmProcess(ProcessHandle.of(pid)
                .filter(found -> pid > 0)
                .orElseThrow(() -> new SourceException(
                        "There is no process " + pid + ". 'heapspy list' names the running JVMs.")));
        Optional<Obstacle> obstacle = onceStarted(target);
        if (obstacle.isPresent()) {
            throw new SourceException("Process " + pid + " " + obstacle.get().predicate + ".");
        }
        return target;
    }

    /** Gives a process that has only just started the time to become a JVM. */
    static Optional<Obstacle> onceStarted(JvmProcess target) {
        long deadline = System.nanoTime() + STARTING.toNanos();
        Optional<Obstacle> obstacle = now(target);
        while (obstacle.filter(found -> found.mayPassAtStart).isPresent()
                && isYoung(target)
                && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(50_000_000);
            obstacle = now(target);
        }
        return obstacle;
    }

    static Optional<Obstacle> now(JvmProcess target) {
        if (!target.isAlive()) {
            return Optional.of(Obstacle.ENDED);
        } else if (target.process().equals(ProcessHandle.current())) {
            return Optional.of(Obstacle.OURSELVES);
        }
        return Optional.ofNullable(target.hasProcfs() ? byProcfs(target) : byCounters(target));
    }

    private static @Nullable Obstacle byProcfs(JvmProcess target) {
        String libraries = target.procText("maps");
        if (!Files.isReadable(target.proc().resolve("environ"))) {
            return Obstacle.OTHER_USER;
        } else if (libraries.contains("/libj9vm")) {
            return Obstacle.OPENJ9;
        } else if (!libraries.contains("/libjvm.so") || !target.status("Tgid").equals(Long.toString(target.pid()))) {
            return Obstacle.NO_JVM;
        } else if (target.isStopped()) {
            return Obstacle.STOPPED;
        }
        String capabilities = target.counterFile()
                .map(PerfCounters::read)
                .map(AttachCheck::capabilities)
                .orElse("");
        if (capabilities.isEmpty() ? target.options().isOn("DisableAttachMechanism") : capabilities.startsWith("0")) {
            return Obstacle.DISABLED;
        }
        boolean takesSignal = (new BigInteger("0" + target.status("SigCgt"), 16).intValue() & SIGQUIT_BIT) != 0;
        return takesSignal || Files.exists(target.attachSocket()) ? null : Obstacle.NOT_LISTENING;
    }

    private static @Nullable Obstacle byCounters(JvmProcess target) {
        PerfCounters counters = target.counterFile().map(PerfCounters::read).orElse(null);
        if (counters == null || counters.number("sun.rt.vmInitDoneTime") == 0) {
            return Obstacle.NO_COUNTERS;
        } else if (capabilities(counters).startsWith("0")) {
            return Obstacle.DISABLED;
        }
        var options = new JvmOptions(List.of(counters.text("java.rt.vmArgs").split(" ")), "");
        boolean bySignal = File.separatorChar == '/' && !Files.exists(target.attachSocket());
        return bySignal && options.leavesSignalsAlone() ? Obstacle.NOT_LISTENING : null;
    }

    /** Its first digit says whether the JVM can be attached to. */
    private static String capabilities(PerfCounters counters) {
        return counters.text("sun.rt.jvmCapabilities");
    }

    /** The start time that the system reports can be wrong by about a second. */
    private static boolean isYoung(JvmProcess target) {
        return target.process()
                .info()
                .startInstant()
                .filter(start -> start.plus(STARTING).isAfter(Instant.now()))
                .isPresent();
    }
}
