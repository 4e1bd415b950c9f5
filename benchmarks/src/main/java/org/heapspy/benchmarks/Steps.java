package org.heapspy.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import org.heapspy.hotspot.live.JvmSource;
import org.heapspy.hotspot.live.Sampling;
import org.heapspy.model.Frame;
import org.heapspy.source.Control;
import org.heapspy.source.FrozenHeap;
import org.heapspy.source.HeapWalker;
import org.heapspy.source.Source;
import org.heapspy.source.Threads;

/** The time from a step of a frozen JVM with 3 million objects to the frame that has them all, as the window reads it. */
public final class Steps {
    private static final int STEPS = 6;

    private Steps() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        try (DumpedJvm jvm = Ticker.start(82, 200_000, "-XX:+UseG1GC", "-Xmx300m", "-Xmn8m");
                var source = new JvmSource(jvm.process().pid(), Sampling.FOR_WINDOW, true)) {
            Control control = source.control().orElseThrow();
            Threads.start("source", new FutureTask<>(() -> {
                source.run(frame -> {});
                return null;
            }));
            FrozenHeap frozen = awaitFreeze(source, -1);
            for (int step = 1; step <= STEPS; step++) {
                long start = System.nanoTime();
                control.step();
                frozen = awaitFreeze(source, frozen.safepoint());
                Frame frame = frozen.copy(share -> {}).frame();
                System.out.printf(
                        "step %d: %,d objects in %d ms%n",
                        step, requireNonNull(frame.objects()).graph().size(), (System.nanoTime() - start) / 1_000_000);
            }
        }
    }

    private static FrozenHeap awaitFreeze(Source source, long after) throws InterruptedException {
        while (true) {
            Optional<FrozenHeap> frozen =
                    source.heapWalker().flatMap(HeapWalker::frozenHeap).filter(heap -> heap.safepoint() > after);
            if (frozen.isPresent()) {
                return frozen.get();
            }
            Thread.sleep(1);
        }
    }
}
