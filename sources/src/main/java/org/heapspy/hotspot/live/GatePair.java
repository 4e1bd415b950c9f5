package org.heapspy.hotspot.live;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Two gates that admit one marker at a time. The JVM writes each marker to the outer gate and then to the inner one, and
 * each is filled only while the other blocks the VM thread.
 */
final class GatePair implements Closeable {
    private static final Duration PASSING = Duration.ofSeconds(3);
    private static final Duration DOUBT = Duration.ofSeconds(1);
    private final Gate outer;
    private final Gate inner;
    private final GateTimer timer;
    private long passed = -1;
    private long armedAt;
    private boolean proven;

    GatePair(LogOutputs logOutputs) throws IOException {
        outer = logOutputs.newGate();
        inner = logOutputs.newGate();
        timer = GateTimer.forPause(files());
    }

    /** The names by which another process can open the gates. */
    List<Path> files() {
        return outputs().stream().map(LogOutputs.Output::file).toList();
    }

    /** When the timer opened the gates, if it has. They cannot be used again after that. */
    OptionalLong openedByTimerNanos() {
        return timer.hasFired() ? OptionalLong.of(timer.dueNanos()) : OptionalLong.empty();
    }

    List<LogOutputs.Output> outputs() {
        return List.of(outer.output(), inner.output());
    }

    /** Lets everything through. It must be called often until the gates are armed or removed. */
    void drain() throws IOException {
        outer.drain();
        inner.drain();
    }

    /** Called when the JVM has both gates. Markers from before it had the inner one will never come through that. */
    void arm() throws IOException {
        drain();
        passed = outer.stamp();
        shutInner();
    }

    /** The stamp of the marker at which the VM thread waits, or -1. */
    long waitingAt() throws IOException {
        outer.drain();
        if (outer.stamp() <= passed && !proven && System.nanoTime() - armedAt > DOUBT.toNanos()) {
            // A marker that was between the gates when they were armed would wait here for ever.
            shutInner();
        }
        return outer.stamp() > passed ? outer.stamp() : -1;
    }

    /** The marker whose stamp {@link #waitingAt} gave. */
    Optional<VmOperationLine> marker() {
        return outer.marker();
    }

    /** Lets the waiting marker through, and no other. */
    void pass() throws IOException {
        passed = outer.stamp();
        boolean sound = outer.shut();
        for (long end = System.nanoTime() + PASSING.toNanos();
                inner.stamp() < passed && System.nanoTime() - end < 0; ) {
            inner.drain();
            LockSupport.parkNanos(inner.stamp() < passed ? 50_000 : 0);
        }
        if (!sound || inner.stamp() != passed || !inner.shut()) {
            throw new IOException("its log lines do not come through in the usual order");
        }
        proven = true;
        outer.drain();
    }

    @Override
    public void close() throws IOException {
        try (timer;
                outer) {
            inner.close();
        }
    }

    private void shutInner() throws IOException {
        do {
            drain();
        } while (!inner.shut());
        passed = Math.max(passed, inner.stamp());
        armedAt = System.nanoTime();
    }
}
