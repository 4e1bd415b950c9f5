package org.heapspy.analysis.findings;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.heapspy.analysis.holders.Holder;
import org.heapspy.analysis.holders.Holders;
import org.heapspy.analysis.inspections.ThreadMemory;

/** For a dump written at an {@code OutOfMemoryError}, finds the failing thread and whether it filled the heap. */
public final class DumpAtErrorRule {
    /** A list that fails to grow by half holds well under half of the heap, since it needs its old and new arrays. */
    private static final double CAUSE_SHARE = 0.3;

    /**
     * The thread that threw the error.
     *
     * @param isCause whether that thread alone holds much of the heap
     * @param largest the heap's largest holder
     */
    public record ThreadOutOfMemory(
            ThreadMemory.Row thread, boolean isCause, long heldBytes, boolean isExact, HolderRule.Named largest)
            implements Result {
        @Override
        public List<Holder> holders() {
            return List.of(largest.holder());
        }

        /** The frame whose local variables retain the most. */
        public ThreadMemory.Call heaviest() {
            return Collections.max(thread.calls(), Comparator.comparingLong(ThreadMemory.Call::retainedBytes));
        }
    }

    private DumpAtErrorRule() {}

    static Stream<Finding> judge(HeapEvidence heap) {
        List<Holder> holders = Holders.of(heap.analysis()).all();
        return heap.heap().findThread(ThreadMemory::ranOutOfMemory).stream()
                .filter(thread -> !holders.isEmpty())
                .mapToObj(thread -> ThreadMemory.of(heap.analysis()).row(thread))
                .flatMap(thread -> heap.found(
                        RuleName.OUT_OF_MEMORY,
                        new ThreadOutOfMemory(
                                thread,
                                thread.retainedBytes() >= CAUSE_SHARE * heap.heldBytes()
                                        && 2 * thread.retainedBytes()
                                                >= holders.get(0).allBytes(),
                                heap.heldBytes(),
                                heap.analysis().hasExactSizes(),
                                heap.named(holders.get(0))),
                        Finding.Severity.PROBLEM));
    }
}
