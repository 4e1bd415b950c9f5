package org.heapspy.analysis.findings;

import java.util.List;
import java.util.stream.Stream;
import org.heapspy.analysis.inspections.Waste;

/**
 * Reports memory that changing a few fields would save. Searching for waste reads every string and array, so this rule
 * only uses the result of a search that has already run.
 */
public final class WasteRule {
    private static final int MOST_ROWS = 5;
    private static final long LEAST_BYTES = 1 << 20;
    private static final double LEAST_SHARE = 0.05;

    /** {@code savableBytes} is the sum over {@code rows}. */
    public record Savings(List<Waste.Row> rows, long savableBytes, long heldBytes) implements Result {}

    private WasteRule() {}

    static Stream<Finding> judge(HeapEvidence heap) {
        List<Waste.Row> rows = heap.analysis().knownPart(Waste.class).stream()
                .flatMap(waste -> waste.rows().stream())
                .limit(MOST_ROWS)
                .filter(row -> row.savableBytes() >= LEAST_BYTES / 2)
                .toList();
        long savable = rows.stream().mapToLong(Waste.Row::savableBytes).sum();
        return savable < Math.max(LEAST_BYTES, LEAST_SHARE * heap.heldBytes())
                ? Stream.empty()
                : heap.found(RuleName.WASTE, new Savings(rows, savable, heap.heldBytes()), Finding.Severity.NOTE);
    }
}
