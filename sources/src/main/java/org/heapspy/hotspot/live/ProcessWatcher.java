package org.heapspy.hotspot.live;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.heapspy.hotspot.memory.ProcessSampler;
import org.heapspy.model.ProcessSample;
import org.heapspy.source.Threads;
import org.jspecify.annotations.Nullable;

/** Samples a JVM's whole process now and then. A sample can take 100 ms, so another thread takes it, and no gate waits for it. */
final class ProcessWatcher {
    private static final long LEAST_REST_NANOS = 2_000_000_000;

    /** Reading the mappings takes a lock in the JVM's process, so a sample that was slow is followed by a long rest. */
    private static final int REST_PER_NANO_OF_WORK = 20;

    private final ProcessSampler sampler;
    private @Nullable CompletableFuture<Optional<ProcessSample>> pending;
    private volatile long dueNanos = System.nanoTime();

    ProcessWatcher(ProcessSampler sampler) {
        this.sampler = sampler;
    }

    Optional<ProcessSample> poll() {
        if (pending == null && System.nanoTime() - dueNanos >= 0) {
            pending = CompletableFuture.supplyAsync(this::sample, work -> Threads.start("process-sampler", work));
        } else if (pending != null && pending.isDone()) {
            Optional<ProcessSample> taken = pending.join();
            pending = null;
            return taken;
        }
        return Optional.empty();
    }

    /** On the caller's thread. */
    Optional<ProcessSample> sample() {
        long start = System.nanoTime();
        Optional<ProcessSample> sample = sampler.sample();
        long end = System.nanoTime();
        dueNanos = end + Math.max(LEAST_REST_NANOS, REST_PER_NANO_OF_WORK * (end - start));
        return sample;
    }
}
