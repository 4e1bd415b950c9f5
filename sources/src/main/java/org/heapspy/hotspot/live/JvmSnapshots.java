package org.heapspy.hotspot.live;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.DoubleConsumer;
import org.heapspy.hotspot.memory.HeapCapture;
import org.heapspy.hotspot.memory.HeapSample;
import org.heapspy.hotspot.memory.JvmMemory;
import org.heapspy.model.Bytes;
import org.heapspy.model.Frame;
import org.heapspy.source.FrozenHeap;
import org.heapspy.source.HeapCopier;
import org.heapspy.source.RunState;
import org.jspecify.annotations.Nullable;

/** Copies the heap of a JVM that is being watched. Whoever asks does the preparing and the walking, on their own thread. */
final class JvmSnapshots implements HeapCopier {
    private static final long CHECK_MILLIS = 50;
    private static final double SHARE_OF_WALK = 0.4;

    private final JvmMemory memory;
    private final MemoryWatcher watcher;
    private final PauseRequests requests;
    private final Queue<SnapshotRequest> waiting = new ConcurrentLinkedQueue<>();
    private volatile @Nullable String ending;

    /** The copy needs a longer freeze than is allowed. */
    static final class TooLongException extends IOException {
        private static final long serialVersionUID = 1;

        TooLongException(String message) {
            super(message);
        }
    }

    JvmSnapshots(JvmMemory memory, MemoryWatcher watcher, PauseRequests requests) {
        this.memory = memory;
        this.watcher = watcher;
        this.requests = requests;
    }

    @Override
    public synchronized Snapshot copy(Duration maxFreeze, DoubleConsumer progress) throws IOException {
        HeapSample recent = watcher.latest();
        FrozenHeap frozen = watcher.frozenHeap()
                .filter(heap -> requests.state() == RunState.PAUSED)
                .orElse(null);
        if (recent.obstacle() == FrozenHeap.Obstacle.ENCODED_REFERENCES) {
            throw new IOException("only ZGC itself can tell where its references point");
        } else if (frozen != null) {
            try {
                return new Snapshot(frozen.copy(progress).frame(), Instant.now(), Duration.ZERO);
            } catch (FrozenHeap.ReleasedException ignored) {
                // It was only being stepped, so it needs a freeze of our own.
            }
        }
        requireFreezable();
        try (var capture = new HeapCapture(memory, recent)) {
            Duration estimate = capture.rehearse(recent);
            if (estimate.compareTo(maxFreeze) > 0) {
                throw new TooLongException("a copy of its " + Bytes.text(recent.usedBytes())
                        + " would freeze it for about " + (estimate.toMillis() + 1) + " ms, and the limit is "
                        + maxFreeze.toMillis() + " ms. It was not frozen");
            }
            capture.touchPages(recent);
            SnapshotRequest.Taken taken = await(new SnapshotRequest(memory, capture, maxFreeze), progress);
            Frame frame = capture.walk(share -> progress.accept(SHARE_OF_WALK * share))
                    .in(taken.frame(), share -> progress.accept(SHARE_OF_WALK + (1 - SHARE_OF_WALK) * share));
            return new Snapshot(frame, taken.at(), taken.freeze());
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    /** For the source's thread. */
    Optional<SnapshotRequest> wanted() {
        for (SnapshotRequest first = waiting.peek(); first != null; first = waiting.peek()) {
            if (!first.result.isDone()) {
                return Optional.of(first);
            }
            waiting.remove().endTimer();
        }
        return Optional.empty();
    }

    /** For the source's thread, as it leaves the JVM. */
    void end(boolean jvmEnded) {
        String cause = jvmEnded ? "it has ended" : "it has been left";
        ending = cause;
        waiting.forEach(request -> request.fail(cause));
    }

    private SnapshotRequest.Taken await(SnapshotRequest request, DoubleConsumer progress) throws IOException {
        waiting.add(request);
        try {
            while (true) {
                try {
                    return request.result.get(CHECK_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException notYet) {
                    requireFreezable();
                    progress.accept(0);
                }
            }
        } catch (ExecutionException e) {
            throw (IOException) requireNonNull(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the reading was interrupted");
        } finally {
            request.result.cancel(false);
        }
    }

    private void requireFreezable() throws IOException {
        String cause = requireNonNullElse(ending, requests.obstacle());
        if (!cause.isEmpty()) {
            throw new IOException(cause.replaceFirst("\\.$", ""));
        }
    }
}
