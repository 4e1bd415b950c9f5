package org.heapspy.hotspot.live;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.heapspy.hotspot.memory.HeapCapture;
import org.heapspy.hotspot.memory.HeapSample;
import org.heapspy.hotspot.memory.JvmMemory;
import org.heapspy.model.Frame;
import org.jspecify.annotations.Nullable;

/** A request for a copy of a JVM's heap. The source's thread carries it out, and does nothing else while the JVM is frozen. */
final class SnapshotRequest {
    /** A collector that never rests may have objects on the move at every VM safepoint. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    /** Trial samples make the JIT compile the sampling code before it runs in the freeze. */
    private static final int TRIAL_SAMPLES = 20;

    /** {@code frame} is of the freeze, and has no objects yet. */
    record Taken(Frame frame, Instant at, Duration freeze) {}

    final CompletableFuture<Taken> result = new CompletableFuture<>();

    private final JvmMemory memory;
    private final HeapCapture capture;
    private final Duration maxFreeze;
    private final long madeNanos = System.nanoTime();
    private @Nullable GateTimer timer;
    private int trialSamples;
    private boolean sawObjectsMove;

    /** Lets the JVM go on. */
    interface Release {
        void run() throws IOException;
    }

    SnapshotRequest(JvmMemory memory, HeapCapture capture, Duration maxFreeze) {
        this.memory = memory;
        this.capture = capture;
        this.maxFreeze = maxFreeze;
    }

    /** For each turn of the source's loop. {@code ownsGates} is false while the user wants a freeze too, which has no limit. */
    void tend(GateController gates, boolean ownsGates) throws IOException {
        if (timer != null && timer.hasFired()) {
            gates.open();
            fail("heapspy itself stood still for too long, so the JVM was let go");
        } else if (System.nanoTime() - madeNanos > PATIENCE.toNanos()) {
            fail(
                    sawObjectsMove
                            ? "its collector was moving them at each VM safepoint for " + PATIENCE.toSeconds() + " s"
                            : "it came to no VM safepoint in " + PATIENCE.toSeconds()
                                    + " s. It may be hung, or paused");
        } else if (!gates.isArmed() || !ownsGates) {
            endTimer();
            if (trialSamples++ < TRIAL_SAMPLES) {
                memory.sample();
            }
        } else if (timer == null) {
            timer = GateTimer.forSnapshot(gates.files(), maxFreeze);
        } else {
            timer.beat();
        }
    }

    /** Copies the heap of a JVM that has waited at a gate since that time. It tells whether it has let the JVM go. */
    boolean take(long sinceNanos, Release release, Function<HeapSample, Frame> framing) throws IOException {
        HeapSample sample = result.isDone() ? null : memory.sample().orElse(null);
        if (sample == null || sample.obstacle() != null) {
            sawObjectsMove |= sample != null;
            return false;
        }
        IOException failure = null;
        try {
            if (!capture.copy(sample, maxFreeze.minusNanos(System.nanoTime() - sinceNanos))
                    || (timer != null && timer.hasFired())) {
                failure = new JvmSnapshots.TooLongException("the copy did not end within the limit of "
                        + maxFreeze.toMillis() + " ms, so the JVM was let go there");
            }
        } catch (IOException e) {
            failure = e;
        } finally {
            release.run();
        }
        Duration freeze = Duration.ofNanos(System.nanoTime() - sinceNanos);
        endTimer();
        if (failure == null) {
            result.complete(new Taken(framing.apply(sample), Instant.now(), freeze));
        } else {
            result.completeExceptionally(failure);
        }
        return true;
    }

    void fail(String cause) {
        endTimer();
        result.completeExceptionally(new IOException(cause));
    }

    void endTimer() {
        if (timer != null) {
            timer.close();
            timer = null;
        }
    }
}
