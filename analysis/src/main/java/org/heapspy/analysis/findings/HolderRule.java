package org.heapspy.analysis.findings;

import java.util.List;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.Holder;
import org.heapspy.model.Readings;

/** The leak rule for one picture of all objects. That shows where a leak would be, but cannot tell it from a cache. */
public final class HolderRule implements Rule {
    /** In a healthy program, memory is spread over many holders. */
    private static final double LARGE_SHARE = 0.3;

    /** In a heap that is all but empty, some table of the JDK's own has such a share. */
    private static final long LEAST_BYTES = 8 << 20;

    /** {@code reachableBytes} is unknown if part of the heap is missing. */
    public record LargestHolders(List<Holder> holders, long reachableBytes) implements Result {
        @Override
        public RuleName rule() {
            return RuleName.LEAK;
        }
    }

    private final ProcessEvidence process;
    private final HeapAnalysis heap;
    private final Stretch moment;

    HolderRule(ProcessEvidence process, HeapAnalysis heap, Stretch moment) {
        this.process = process;
        this.heap = heap;
        this.moment = moment;
    }

    @Override
    public Stream<Finding> judge() {
        List<Holder> holders = heap.holders(share -> {});
        long reachable = heap.dominators().reachableBytes();
        return holders.stream()
                .limit(1)
                .flatMap(largest -> process.found(
                        new LargestHolders(holders, heap.hasExactSizes() ? reachable : Readings.UNKNOWN),
                        largest.retainedBytes() >= Math.max(LEAST_BYTES, LARGE_SHARE * reachable)
                                ? Finding.Severity.WARNING
                                : Finding.Severity.NOTE,
                        moment,
                        Remedy.NONE));
    }
}
