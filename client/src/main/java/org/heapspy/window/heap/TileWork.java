package org.heapspy.window.heap;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.heapspy.observe.NotAnInput;
import org.heapspy.session.BackgroundWorker;

/**
 * Runs a computation over tiles. Small ones run immediately, so that all views change together. Large ones run in the
 * background, so that the Swing thread stays responsive.
 */
final class TileWork {
    private static final int MOST_TILES_AT_ONCE = 2 << 20;

    private final BackgroundWorker<Runnable> worker;

    @NotAnInput
    private long doneAtOnce;

    TileWork(BackgroundWorker<Runnable> worker) {
        this.worker = worker;
    }

    static boolean isDoneAtOnce(int tiles) {
        return tiles <= MOST_TILES_AT_ONCE;
    }

    /** The job must not read properties. {@code done} runs on the Swing thread, unless a later job has already finished. */
    <T> void run(int tiles, Supplier<T> job, Consumer<T> done) {
        if (isDoneAtOnce(tiles)) {
            doneAtOnce++;
            done.accept(job.get());
            return;
        }
        long before = doneAtOnce;
        worker.submit(() -> {
            T result = job.get();
            return () -> {
                if (doneAtOnce == before) {
                    done.accept(result);
                }
            };
        });
    }
}
