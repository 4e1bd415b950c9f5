package org.heapspy.analysis.findings;

import java.util.function.Function;
import java.util.stream.Stream;
import org.heapspy.analysis.holders.Holder;
import org.heapspy.analysis.holders.Holders;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.javaheap.JavaHeap;

/** The input of the rules that examine a heap snapshot. */
record HeapEvidence(ProcessEvidence process, HeapAnalysis analysis, JavaHeap heap, Stretch moment) {
    Stream<Finding> judge() {
        return Stream.<Function<HeapEvidence, Stream<Finding>>>of(
                        DumpAtErrorRule::judge,
                        LoaderLeakRule::judge,
                        FinalizerBacklogRule::judge,
                        HolderRule::judge,
                        WasteRule::judge)
                .flatMap(rule -> heap.whileUnchanged(() -> rule.apply(this).toList()).stream());
    }

    Stream<Finding> found(RuleName rule, Result result, Finding.Severity severity) {
        return process.found(rule, result, severity, moment, Remedy.NONE);
    }

    /** The size of all objects that have a path from a root. */
    long heldBytes() {
        return Holders.of(analysis).all().stream()
                .mapToLong(Holder::retainedBytes)
                .sum();
    }

    HolderRule.Named named(Holder holder) {
        return new HolderRule.Named(holder, Holders.of(analysis).pathsOf(holder));
    }
}
