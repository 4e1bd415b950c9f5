package org.heapspy.session;

import java.awt.EventQueue;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.heapspy.source.Threads;

/**
 * A thread for one kind of slow work, of which only the latest request matters. It waits between jobs in proportion to
 * their cost, so that a view never starves the source.
 */
public final class BackgroundWorker<T> {
    /** Work that reads the timeline. */
    public interface Job<T> {
        T run() throws IOException;
    }

    private static final double LONGEST_WAIT_NANOS = 6e9;
    private static final long POLL_NANOS = 20_000_000;

    private final ThreadPoolExecutor thread;
    private final Consumer<T> done;
    private final Consumer<IOException> failed;
    private final DoubleSupplier waitPerWork;

    /** {@code done} and {@code failed} are called on the Swing thread. */
    public BackgroundWorker(String name, DoubleSupplier waitPerWork, Consumer<T> done, Consumer<IOException> failed) {
        this.done = done;
        this.failed = failed;
        this.waitPerWork = waitPerWork;
        thread = new ThreadPoolExecutor(
                1,
                1,
                2,
                TimeUnit.SECONDS,
                new ArrayBlockingQueue<>(1),
                Threads.named(name),
                new ThreadPoolExecutor.DiscardOldestPolicy());
        thread.allowCoreThreadTimeOut(true);
    }

    /** Whether a result is still to come. */
    boolean isBusy() {
        return thread.getActiveCount() > 0 || !thread.getQueue().isEmpty();
    }

    public void submit(Job<T> job) {
        thread.execute(() -> run(job));
    }

    private void run(Job<T> job) {
        long start = System.nanoTime();
        try {
            T result = job.run();
            EventQueue.invokeLater(() -> done.accept(result));
        } catch (ClosedChannelException ignored) {
            // The frames were dropped or the session was closed, so nobody waits for this.
        } catch (IOException e) {
            EventQueue.invokeLater(() -> failed.accept(e));
        }
        long end = System.nanoTime();
        long cost = end - start;
        while (System.nanoTime() - end < Math.min(LONGEST_WAIT_NANOS, cost * waitPerWork.getAsDouble())) {
            LockSupport.parkNanos(POLL_NANOS);
        }
    }
}
