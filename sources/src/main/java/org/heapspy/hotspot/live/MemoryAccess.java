package org.heapspy.hotspot.live;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.heapspy.model.Run;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.memory.JvmMemory;
import org.heapspy.hotspot.memory.MemoryObstacle;

/** Gets at a JVM's memory, or finds out why that cannot be done. */
final class MemoryAccess {
    private static final Duration STARTING = Duration.ofSeconds(20);
    private static final Path PTRACE_SCOPE = Path.of("/proc/sys/kernel/yama/ptrace_scope");
    private static final Pattern RELEASE = Pattern.compile("JAVA_VERSION=\"(\\d{1,3})");

    /** While a library is being loaded, its tables may be half filled. */
    private static final int TRIES_AT_START = 10;

    private MemoryAccess() {}

    /** It waits for a JVM that is starting, and fills in what it learns. */
    static JvmMemory open(JvmProcess target, JvmFacts jvm, BooleanSupplier wanted) throws MemoryObstacle.Found {
        long deadline = System.nanoTime() + STARTING.toNanos();
        for (int doubts = 0; ; LockSupport.parkNanos(10_000_000)) {
            try {
                JvmMemory memory = JvmMemory.open(target.proc(), jvm);
                describe(target, jvm);
                return memory;
            } catch (MemoryObstacle.Found e) {
                boolean mayPass = e.obstacle == MemoryObstacle.NOT_STARTED
                        || (e.obstacle == MemoryObstacle.UNKNOWN_JVM && ++doubts < TRIES_AT_START);
                if (!mayPass || !target.isAlive() || !wanted.getAsBoolean() || System.nanoTime() - deadline > 0) {
                    throw e;
                }
            }
        }
    }

    /** Whether it will be possible for a JVM that we start with this program, as far as can be told beforehand. */
    static boolean isLikelyFor(String java) {
        Stream<Path> places = java.contains("/")
                ? Stream.of(Path.of(java))
                : Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                        .map(folder -> Path.of(folder, java));
        try {
            Path release = places.filter(Files::isExecutable)
                    .findFirst()
                    .orElse(Path.of(java))
                    .toRealPath()
                    .resolveSibling("../release");
            Matcher version = RELEASE.matcher(Files.readString(release));
            // Up to 1, Linux lets a process read its children.
            return GatePipe.isSupported()
                    && (!Files.exists(PTRACE_SCOPE)
                            || Files.readString(PTRACE_SCOPE).strip().matches("[01]"))
                    && version.find()
                    && Integer.parseInt(version.group(1)) >= JvmMemory.OLDEST_JDK;
        } catch (IOException noJdkAround) {
            return false;
        }
    }

    private static void describe(JvmProcess target, JvmFacts jvm) {
        Optional<PerfCounters> counters = target.counterFile().map(PerfCounters::read);
        jvm.started = counters.map(read -> read.number("sun.rt.createVmBeginTime"))
                .filter(millis -> millis > 0)
                .map(Instant::ofEpochMilli)
                .or(() -> Optional.ofNullable(jvm.started))
                .or(target.process().info()::startInstant)
                .orElse(null);
        String command = counters.map(read -> read.text("sun.rt.javaCommand"))
                .filter(text -> !text.isEmpty())
                .orElseGet(() -> target.options().main());
        jvm.more.putIfAbsent(Run.PROGRAM, command);
        jvm.more.putIfAbsent("Connection", "attached");
    }
}
