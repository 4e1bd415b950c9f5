package org.heapspy.timeline;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.heapspy.analysis.findings.Evidence;
import org.heapspy.analysis.findings.Figure;
import org.heapspy.analysis.findings.Finding;
import org.heapspy.analysis.findings.Rule;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.GcCollection;
import org.heapspy.model.HeapUse;
import org.heapspy.model.Readings;
import org.heapspy.model.Stall;
import org.jspecify.annotations.Nullable;

/** The figures and the findings of a run, or of a range of it. */
public record Diagnosis(Evidence evidence, Map<Figure, Double> figures, List<Finding> findings) {
    public static Diagnosis of(Evidence evidence) {
        return new Diagnosis(evidence, Figure.of(evidence), Rule.judge(evidence));
    }

    /** It takes time in proportion to the run. */
    public static Diagnosis of(RunIndex index) {
        return of(evidenceOf(index));
    }

    public static Evidence evidenceOf(RunIndex index) {
        FrameIndex frames = index.frames();
        var evidence = new Evidence(index.run().traits(), frames.first() == 0);
        Iterator<GcCollection> collections = index.collections().iterator();
        Iterator<Stall> stalls = index.stalls().iterator();
        GcCollection collection = next(collections);
        Stall stall = next(stalls);
        for (int at = frames.first(); at < frames.end(); at++) {
            for (;
                    stall != null && stall.startMicros() < frames.timeMicros(at) && at > frames.first();
                    stall = next(stalls)) {
                evidence.report(stall);
            }
            evidence.frame(
                    frames.index(at),
                    frames.timeMicros(at),
                    frames.inBytes()
                            ? new HeapUse(frames.used(at), frames.capacity(at), true)
                            : new HeapUse(Readings.UNKNOWN, Readings.UNKNOWN, false),
                    frames.limit(at),
                    frames.allocated(at));
            for (;
                    collection != null && collection.lastSafepoint() <= frames.index(at);
                    collection = next(collections)) {
                evidence.report(collection);
            }
        }
        for (; stall != null; stall = next(stalls)) {
            evidence.report(stall);
        }
        return evidence;
    }

    /** With the objects of the run's last safepoint. It waits for their dominators. */
    public static Diagnosis of(RunIndex index, Optional<HeapAnalysis> heap) {
        Evidence evidence = evidenceOf(index);
        heap.filter(known -> index.frames().size() > 0)
                .ifPresent(known -> evidence.objects(
                        known, index.frames().index(index.frames().end() - 1)));
        return of(evidence);
    }

    /** Those above a note. */
    public List<Finding> troubles() {
        return findings.stream()
                .filter(finding -> finding.severity() != Finding.Severity.NOTE)
                .toList();
    }

    private static <T> @Nullable T next(Iterator<T> items) {
        return items.hasNext() ? items.next() : null;
    }
}
