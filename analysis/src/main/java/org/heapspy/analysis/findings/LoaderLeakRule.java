package org.heapspy.analysis.findings;

import java.util.stream.Stream;
import org.heapspy.analysis.holders.Holder;
import org.heapspy.analysis.holders.Holders;
import org.heapspy.analysis.inspections.Loaders;

/** Finds class loaders that define the same classes and are all kept alive. */
public final class LoaderLeakRule {
    /** {@code holder} holds the first loader on the most common path to the loaders. */
    public record PinnedLoaders(Loaders.Leak leak, Holder holder) implements Result {
        @Override
        public Object variant() {
            return leak.exampleClass();
        }
    }

    private static final int MOST_LEAKS = 3;

    private LoaderLeakRule() {}

    static Stream<Finding> judge(HeapEvidence heap) {
        return Loaders.of(heap.analysis()).leaks().stream()
                .limit(MOST_LEAKS)
                .flatMap(leak -> heap.found(
                        RuleName.CLASS_LOADER_LEAK,
                        new PinnedLoaders(
                                leak,
                                Holders.of(heap.analysis())
                                        .of(leak.pin().first())
                                        .orElseThrow()),
                        Finding.Severity.WARNING));
    }
}
