package org.heapspy.hotspot.live;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * A shell that opens the gates if heapspy stands still itself, as after SIGSTOP or in a long collection of its own. It
 * expects a line from us at short intervals.
 */
final class GateTimer implements Closeable {
    private static final Duration BEAT = Duration.ofMillis(200);
    /** On top of the longest freeze, in which we send nothing. */
    private static final Duration SLACK = BEAT.multipliedBy(2);
    // 124 and 143 are how the timeouts of GNU and of BusyBox say that the time is up.
    private static final String SCRIPT = """
        while :; do
            timeout "$1" sh -c 'read -r beat'
            case $? in 0) ;; 124 | 143) break ;; *) exit ;; esac
        done
        cat "$2" & outer=$!
        cat "$3" & inner=$!
        cat
        kill $outer $inner
        """;

    private final long patienceNanos;
    private final OutputStream toShell;
    private long lastBeat = System.nanoTime();

    GateTimer(List<Path> gates, Duration maxFreeze) throws IOException {
        Duration patience = maxFreeze.plus(SLACK);
        patienceNanos = patience.toNanos();
        toShell = new ProcessBuilder(CleanupProcess.shellLine(
                        SCRIPT,
                        "heapspy-timer",
                        BigDecimal.valueOf(patience.toMillis(), 3).toPlainString(),
                        gates.get(0).toString(),
                        gates.get(1).toString()))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start()
                .getOutputStream();
    }

    /** If so, the gates may have been opened behind our back. */
    boolean isUp() {
        return System.nanoTime() - lastBeat >= patienceNanos;
    }

    void beat() {
        if (System.nanoTime() - lastBeat >= BEAT.toNanos() && !isUp()) {
            lastBeat = System.nanoTime();
            try {
                toShell.write('\n');
                toShell.flush();
            } catch (IOException ignored) {
                // This system has no timeout command, so only our own clock ends a freeze.
            }
        }
    }

    @Override
    public void close() {
        try {
            toShell.close();
        } catch (IOException ignored) {
            // It has ended already.
        }
    }
}
