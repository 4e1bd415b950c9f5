package org.heapspy.analysis.findings;

import java.util.List;
import java.util.stream.Stream;
import org.heapspy.analysis.holders.Holder;
import org.heapspy.analysis.holders.Holders;
import org.heapspy.analysis.holders.Place;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.StackFrame;

/** Finds dead objects that pile up because the finalizer thread is stuck or slow. */
public final class FinalizerBacklogRule {
    /**
     * Counts only objects that are already queued. The collection before a dump finds more finalizable objects, and
     * even a healthy finalizer thread has had no time for those.
     */
    private static final long LEAST_QUEUED = 100;

    private static final long LEAST_BYTES = 1 << 20;
    private static final String FINALIZER = "java.lang.ref.Finalizer";

    /** {@code stack} is the finalizer thread's, or empty if that is not known. */
    public record Backlog(long queued, Holder waiting, List<StackFrame> stack) implements Result {
        @Override
        public List<Holder> holders() {
            return List.of(waiting);
        }
    }

    private FinalizerBacklogRule() {}

    static Stream<Finding> judge(HeapEvidence heap) {
        JavaHeap java = heap.heap();
        long queued = java.classesNamed(FINALIZER)
                .filter(type -> type.object() != ObjectGraph.NONE)
                .flatMap(type -> java.values(type.object()))
                .filter(value -> value.name().equals("queue"))
                .mapToLong(
                        queue -> java.primitive(queue.target(), "queueLength").orElse(0))
                .sum();
        return Holders.of(heap.analysis()).all().stream()
                .filter(holder -> queued >= LEAST_QUEUED
                        && holder.place().kind() == Place.Kind.FINALIZER_QUEUE
                        && holder.allBytes() >= LEAST_BYTES)
                .limit(1)
                .flatMap(waiting -> heap.found(
                        RuleName.FINALIZER_BACKLOG,
                        new Backlog(queued, waiting, finalizerStack(java)),
                        Finding.Severity.WARNING));
    }

    private static List<StackFrame> finalizerStack(JavaHeap heap) {
        return heap
                .findThread(frames ->
                        frames.stream().anyMatch(frame -> frame.className().equals(FINALIZER + "$FinalizerThread")))
                .stream()
                .mapToObj(thread -> heap.threads().get(thread).frames())
                .findFirst()
                .orElse(List.of());
    }
}
