package org.heapspy.analysis.findings;

import java.util.stream.Stream;
import org.heapspy.analysis.holders.Holder;
import org.heapspy.analysis.holders.Holders;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.javaheap.JavaHeap;

/** The input of the rules that examine a heap snapshot. */
record HeapEvidence(ProcessEvidence process, HeapAnalysis analysis, JavaHeap heap, Stretch moment) {
    Stream<Finding> judge() {
        return Stream.<Rule>of(
                        new DumpAtErrorRule(this),
                        new LoaderLeakRule(this),
                        new FinalizerBacklogRule(this),
                        new HolderRule(this),
                        new WasteRule(this))
                .flatMap(rule -> heap.whileUnchanged(() -> rule.judge().toList()).stream());
    }

    Stream<Finding> found(Result result, Finding.Severity severity) {
        return process.found(result, severity, moment, Remedy.NONE);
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
