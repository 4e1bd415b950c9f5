package org.heapspy.analysis.findings;

import java.util.stream.Stream;
import org.heapspy.analysis.holders.Holder;
import org.heapspy.analysis.holders.Holders;
import org.heapspy.analysis.inspections.Loaders;

/** Finds class loaders that define the same classes and are all kept alive. */
public final class LoaderLeakRule implements Rule {
    /** {@code holder} holds the first loader on the most common path to the loaders. */
    public record PinnedLoaders(Loaders.Leak leak, Holder holder) implements Result {
        @Override
        public RuleName rule() {
            return RuleName.CLASS_LOADER_LEAK;
        }

        @Override
        public Object variant() {
            return leak.exampleClass();
        }
    }

    private static final int MOST = 3;

    private final HeapEvidence heap;

    LoaderLeakRule(HeapEvidence heap) {
        this.heap = heap;
    }

    @Override
    public Stream<Finding> judge() {
        return Loaders.of(heap.analysis()).leaks().stream()
                .limit(MOST)
                .flatMap(leak -> heap.found(
                        new PinnedLoaders(
                                leak,
                                Holders.of(heap.analysis())
                                        .of(leak.pin().first())
                                        .orElseThrow()),
                        Finding.Severity.WARNING));
    }
}
