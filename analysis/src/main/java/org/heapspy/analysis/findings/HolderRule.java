package org.heapspy.analysis.findings;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.heapspy.analysis.findings.Finding.Measure;
import org.heapspy.analysis.findings.Finding.Severity;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.Holder;
import org.heapspy.model.Readings;

/** The leak rule for one picture of all objects. That shows where a leak would be, but cannot tell it from a cache. */
final class HolderRule {
    /** In a healthy program, memory is spread over many holders. */
    private static final double LARGE_SHARE = 0.3;

    /** In a heap that is all but empty, some table of the JDK's own has such a share. */
    private static final long LEAST_BYTES = 8 << 20;

    private HolderRule() {}

    static Optional<Finding> judge(HeapAnalysis heap, long safepoint) {
        List<Holder> holders = heap.holders(share -> {});
        long reachable = heap.dominators().reachableBytes();
        return holders.stream()
                .findFirst()
                .map(Holder::retainedBytes)
                .map(most -> new Finding(
                        Rule.LEAK,
                        most >= Math.max(LEAST_BYTES, LARGE_SHARE * reachable) ? Severity.WARNING : Severity.NOTE,
                        Map.of(Measure.HEAP_BYTES, heap.graph().isWhole() ? reachable : Readings.UNKNOWN),
                        new Finding.Place(safepoint, safepoint, safepoint),
                        null,
                        List.of(),
                        holders));
    }
}
