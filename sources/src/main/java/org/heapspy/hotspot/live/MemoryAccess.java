package org.heapspy.hotspot.live;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.memory.JvmMemory;
import org.heapspy.hotspot.memory.MemoryObstacle;
import org.heapspy.model.Run;

/** Gets at a JVM's memory, or finds out why that cannot be done. */
final class MemoryAccess {
    private static final Duration STARTING = Duration.ofSeconds(20);
    private static final Path PTRACE_SCOPE = Path.of("/proc/sys/kernel/yama/ptrace_scope");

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

    /** Whether it will be possible for a JVM of this release that we start, as far as can be told beforehand. */
    static boolean isLikelyFor(int jdk) throws IOException {
        // Up to 1, Linux lets a process read its children.
        return AnonymousPipe.isSupported()
                && (!Files.exists(PTRACE_SCOPE)
                        || Files.readString(PTRACE_SCOPE).strip().matches("[01]"))
                && JvmMemory.knows(jdk);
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
