package org.heapspy.analysis.objects;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.column.Batches;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Strength;

/** The bytes of a heap by the strength of their objects. */
public record StrengthTotals(long objects, Map<Strength, Long> bytesByStrength) {
    @SuppressWarnings("EnumOrdinal")
    static StrengthTotals of(ObjectGraph graph, ShortestPaths paths) {
        long[] bytes = graph.store()
                .figures(
                        "strengths",
                        () -> Batches.sums(graph.size(), Strength.values().length, (sums, from, to) -> {
                            for (int object = from; object < to; object++) {
                                sums[paths.strength(object).ordinal()] += graph.bytes(object);
                            }
                        }));
        return new StrengthTotals(
                graph.size(),
                Stream.of(Strength.values())
                        .collect(Collectors.toMap(strength -> strength, strength -> bytes[strength.ordinal()])));
    }

    public long bytes(Strength strength) {
        return bytesByStrength.getOrDefault(strength, 0L);
    }

    public long bytes() {
        return bytesByStrength.values().stream().mapToLong(bytes -> bytes).sum();
    }
}
