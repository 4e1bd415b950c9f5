package org.heapspy.connection;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.heapspy.model.Frame;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.source.Sink;
import org.heapspy.source.SourceException;
import org.jspecify.annotations.Nullable;

/**
 * Passes what the receiver has read to the thread that feeds the sink. The receiver waits only if too many frames are
 * queued.
 */
final class DeliveryQueue {
    // Enough frames to cover writing a key frame or a repaint, as far as memory allows.
    private static final int MOST_FRAMES_AHEAD = 32;
    private static final long MOST_VALUES_AHEAD = 24 << 20;

    /** An object or a pointer takes about as much memory as this many tile values. */
    private static final int VALUES_PER_OBJECT = 8;

    private final Deque<Consumer<Sink>> deliveries = new ArrayDeque<>();
    private int framesWaiting;
    private boolean finished;
    private @Nullable SourceException failure;

    synchronized void post(Consumer<Sink> delivery) {
        if (!finished) {
            deliveries.add(delivery);
            notifyAll();
        }
    }

    synchronized void postFrame(Frame frame) throws InterruptedException {
        long values = (frame.objects() instanceof RuntimeHeap heap
                        ? VALUES_PER_OBJECT * (heap.size() + (long) heap.firstSlot(heap.size()))
                        : 0)
                + frame.spaces().stream()
                        .mapToLong(
                                space -> (long) space.tiles() * space.streams().size())
                        .sum();
        while ((framesWaiting >= MOST_FRAMES_AHEAD || framesWaiting * values >= MOST_VALUES_AHEAD) && !finished) {
            wait();
        }
        framesWaiting++;
        post(sink -> {
            frameTaken();
            sink.frame(frame);
        });
    }

    /** Stops accepting deliveries. Those already posted are still delivered, followed by the failure, if any. */
    synchronized void finish(@Nullable SourceException cause) {
        if (!finished) {
            finished = true;
            failure = cause;
            notifyAll();
        }
    }

    synchronized void abandon() {
        deliveries.clear();
        finish(null);
    }

    /** Returns the next delivery, a delivery that does nothing if none comes in time, or null at the end. */
    synchronized @Nullable Consumer<Sink> take(Duration patience) throws SourceException, InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (deliveries.isEmpty() && !finished) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                return sink -> {};
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        if (deliveries.isEmpty() && failure != null) {
            throw failure;
        }
        return deliveries.poll();
    }

    private synchronized void frameTaken() {
        framesWaiting--;
        notifyAll();
    }
}
