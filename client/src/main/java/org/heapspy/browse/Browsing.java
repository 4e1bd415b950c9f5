package org.heapspy.browse;

import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Readings;
import org.heapspy.text.ValueText;

/** A heap as it is being browsed. With {@code raw}, a collection opens into its fields and not into its entries. */
public record Browsing(HeapAnalysis analysis, boolean raw) {
    ObjectGraph graph() {
        return analysis.graph();
    }

    ValueText values() {
        return new ValueText(analysis);
    }

    /** For the nodes that only a Java heap has. */
    JavaHeap java() {
        return (JavaHeap) analysis.snapshot();
    }

    boolean isJava() {
        return analysis.snapshot() instanceof JavaHeap;
    }

    /** Unknown until a large heap's dominators are ready. This never waits for them. */
    long retainedBytes(int object) {
        return analysis.hasRoots()
                ? analysis.readyDominators()
                        .map(tree -> tree.retainedBytes(object))
                        .orElse(Readings.UNKNOWN)
                : Readings.UNKNOWN;
    }
}
