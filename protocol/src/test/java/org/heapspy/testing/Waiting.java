package org.heapspy.testing;

import static org.heapspy.testing.Waiting.eventually;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;

/** Waits for another thread or process. */
public final class Waiting {
    private static final long SECONDS_WHEN_IDLE = Long.getLong("patience", 15);
    private static final double MOST_SLOWING = 4;
    private static final long SHORTEST_POLL_NANOS = 5_000_000;
    private static final long LONGEST_POLL_NANOS = 50_000_000;

    private Waiting() {}

    /** How long to wait. It grows with the system load, since threads that share a core run more slowly. */
    public static Duration patience() {
        var system = ManagementFactory.getOperatingSystemMXBean();
        double slowing =
                Math.max(1, Math.min(MOST_SLOWING, system.getSystemLoadAverage() / system.getAvailableProcessors()));
        return Duration.ofSeconds(Math.round(SECONDS_WHEN_IDLE * slowing));
    }

    /** Repeats the assertion until it holds. */
    public static void eventually(Runnable assertion) {
        eventually(Duration.ZERO, assertion);
    }

    /** Waits for the expected duration of the work, plus the usual patience. */
    public static void eventually(Duration expected, Runnable assertion) {
        long start = System.nanoTime() + expected.toNanos();
        while (true) {
            try {
                assertion.run();
                return;
            } catch (AssertionError e) {
                Duration waited = Duration.ofNanos(System.nanoTime() - start);
                if (Thread.currentThread().isInterrupted()
                        || (waited.toSeconds() >= SECONDS_WHEN_IDLE && waited.compareTo(patience()) >= 0)) {
                    throw new AssertionError(
                            "Waited " + waited.toSeconds() + " s for this to hold: " + e.getMessage(), e);
                }
                // Back off, since a failed assertion uses CPU time that the awaited thread needs.
                LockSupport.parkNanos(
                        Math.max(SHORTEST_POLL_NANOS, Math.min(LONGEST_POLL_NANOS, waited.toNanos() / 8)));
            }
        }
    }

    /** Gives the result of the work, or throws what it threw. {@code what} follows "Waited 15 s for". */
    public static <T> T resultOf(String what, Future<T> work) {
        long seconds = patience().toSeconds();
        try {
            return work.get(seconds, TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            throw new AssertionError("Waited " + seconds + " s for " + what + ".", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError("Interrupted while waiting for " + what + ".", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException unchecked
                    ? unchecked
                    : new IllegalStateException(e.getCause());
        }
    }

    public static int exitStatusOf(Process process) {
        try {
            return resultOf("the end of " + process.info().commandLine().orElse("a process"), process.onExit())
                    .exitValue();
        } catch (AssertionError e) {
            process.destroyForcibly();
            throw e;
        }
    }
}
