package org.heapspy.window.heap;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.heapspy.observe.NotAnInput;
import org.heapspy.session.BackgroundWorker;

/** Work on many tiles. It is done at once, so that all views change together, unless it would hold up the Swing thread. */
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

    /** The job reads no inputs. {@code done} is called on the Swing thread, unless later work has overtaken this. */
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
