package org.heapspy.hotspot.memory;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.heapspy.source.Threads;
import org.jspecify.annotations.Nullable;

/** The threads that copy a heap in parallel: one per core, started before the freeze. */
final class CopyingThreads implements AutoCloseable {
    /** More than eight threads would only wait for the memory bus. */
    private static final int COUNT = Math.min(8, Runtime.getRuntime().availableProcessors());

    private final ThreadPoolExecutor pool = new ThreadPoolExecutor(
            COUNT, COUNT, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Threads.named("heap copy"));

    CopyingThreads() {
        pool.prestartAllCoreThreads();
    }

    /** Starts the pieces in order, and returns whether all finished in time. A stuck one does not block the return. */
    boolean runAll(List<? extends Runnable> pieces, Duration limit) {
        var next = new AtomicInteger();
        var failure = new AtomicReference<@Nullable Throwable>();
        var done = new CountDownLatch(COUNT);
        Runnable share = () -> {
            try {
                for (int at = next.getAndIncrement(); at < pieces.size(); at = next.getAndIncrement()) {
                    pieces.get(at).run();
                }
            } catch (RuntimeException | Error e) {
                failure.set(e);
                next.set(pieces.size());
            } finally {
                done.countDown();
            }
        };
        try {
            for (int thread = 0; thread < COUNT; thread++) {
                pool.execute(share);
            }
        } catch (RejectedExecutionException cancelled) {
            return false;
        }
        boolean inTime = Threads.await(done, limit);
        next.set(pieces.size());
        if (failure.get() instanceof RuntimeException thrown) {
            throw thrown;
        } else if (failure.get() instanceof Error thrown) {
            throw thrown;
        }
        return inTime;
    }

    /** Does not interrupt the threads, since that would close the channel to the JVM's memory. */
    @Override
    public void close() {
        pool.shutdown();
    }
}
