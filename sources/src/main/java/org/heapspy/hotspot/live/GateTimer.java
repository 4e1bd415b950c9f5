package org.heapspy.hotspot.live;

import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.heapspy.source.Threads;

/**
 * A shell that opens the gates if heapspy itself stands still, as after SIGSTOP or in a long collection of its own. It expects
 * a line from us at short intervals, and prints one before it opens the gates.
 */
final class GateTimer implements Closeable {
    private static final Duration SNAPSHOT_BEAT = Duration.ofMillis(200);
    private static final Duration PAUSE_BEAT = Duration.ofMillis(500);

    /** Longer than heapspy's own collections, which must not end the user's pause. */
    private static final Duration PAUSE_TIMEOUT = Duration.ofSeconds(5);

    // GNU's timeout exits with 124 when the time is up, and BusyBox's with 143.
    private static final String SCRIPT = """
            while :; do
                timeout "$1" sh -c 'read -r beat'
                case $? in 0) ;; 124 | 143) break ;; *) exit ;; esac
            done
            echo
            cat "$2" >/dev/null & outer=$!
            cat "$3" >/dev/null & inner=$!
            cat >/dev/null
            kill $outer $inner
            """;

    private final long timeoutNanos;
    private final long beatNanos;
    private final Process shell;
    private volatile long lastBeat = System.nanoTime();
    private volatile boolean closed;

    private GateTimer(List<Path> gates, Duration timeout, Duration beat) throws IOException {
        timeoutNanos = timeout.toNanos();
        beatNanos = beat.toNanos();
        shell = new ProcessBuilder(CleanupProcess.shellLine(
                        SCRIPT,
                        "heapspy-timer",
                        BigDecimal.valueOf(timeout.toMillis(), 3).toPlainString(),
                        gates.get(0).toString(),
                        gates.get(1).toString()))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    /** The caller sends the beats, and none during the copy. So the timer fires soon after the freeze has passed its limit. */
    static GateTimer forSnapshot(List<Path> gates, Duration maxFreeze) throws IOException {
        return new GateTimer(gates, maxFreeze.plus(SNAPSHOT_BEAT.multipliedBy(2)), SNAPSHOT_BEAT);
    }

    /** A thread of its own sends the beats, so a freeze lasts for as long as heapspy runs at all. */
    static GateTimer forPause(List<Path> gates) throws IOException {
        var timer = new GateTimer(gates, PAUSE_TIMEOUT, PAUSE_BEAT);
        Threads.start("gate timer", () -> {
            while (!timer.closed) {
                timer.beat();
                LockSupport.parkNanos(timer.beatNanos);
            }
        });
        return timer;
    }

    /** If so, the JVM may be running although heapspy has not opened the gates. */
    boolean hasFired() {
        try {
            return shell.getInputStream().available() > 0;
        } catch (IOException shellEnded) {
            return false;
        }
    }

    /** About when it fired, or will fire if no more beats come. */
    long dueNanos() {
        return lastBeat + timeoutNanos;
    }

    void beat() {
        if (System.nanoTime() - lastBeat >= beatNanos && !hasFired()) {
            lastBeat = System.nanoTime();
            try {
                shell.getOutputStream().write('\n');
                shell.getOutputStream().flush();
            } catch (IOException ignored) {
                // This system has no timeout command, so only heapspy can end a freeze.
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        try {
            shell.getOutputStream().close();
        } catch (IOException ignored) {
            // It has ended already.
        }
    }
}
