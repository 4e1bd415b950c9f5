package org.heapspy.timeline;

import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.heapspy.analysis.findings.Evidence;
import org.heapspy.analysis.findings.Figure;
import org.heapspy.analysis.findings.Finding;
import org.heapspy.analysis.findings.RuleName;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.GcCollection;
import org.heapspy.model.HeapUse;
import org.heapspy.model.Readings;
import org.heapspy.model.Stall;
import org.jspecify.annotations.Nullable;

/** The figures and the findings of a run, or of a range of it. */
public record Diagnosis(
        Evidence evidence,
        Map<Figure, Double> figures,
        List<Finding> findings,
        int processes,
        Map<Kind, List<Finding>> byKind) {
    /** Findings of one kind are the same finding in different processes. */
    record Kind(RuleName rule, Object variant, boolean isNote) {
        static Kind of(Finding finding) {
            return new Kind(finding.rule(), finding.result().variant(), finding.severity() == Finding.Severity.NOTE);
        }
    }

    public static Diagnosis of(Evidence evidence) {
        List<Finding> findings = evidence.findings();
        return new Diagnosis(
                evidence,
                Figure.of(evidence),
                findings,
                evidence.processes().size(),
                findings.stream().collect(Collectors.groupingBy(Kind::of, LinkedHashMap::new, Collectors.toList())));
    }

    /** It takes time in proportion to the run. */
    public static Diagnosis of(RunIndex index) {
        return of(evidenceOf(index));
    }

    public static Evidence evidenceOf(RunIndex index) {
        FrameIndex frames = index.frames();
        var evidence = new Evidence(index.run().traits(), frames.first() == 0);
        index.processes().forEach(evidence::report);
        Iterator<AllocationFailure> failures = index.failures().iterator();
        AllocationFailure failure = next(failures);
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
            for (; failure != null && failure.safepoint() <= frames.index(at); failure = next(failures)) {
                evidence.report(failure);
            }
        }
        for (; failure != null; failure = next(failures)) {
            evidence.report(failure);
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
                        known,
                        index.frames().index(index.frames().end() - 1),
                        index.frames().timeMicros(index.frames().end() - 1)));
        return of(evidence);
    }

    /** Of each kind, the first of the worst. */
    public List<Finding> distinct() {
        return byKind.values().stream()
                .map(alike -> Collections.min(alike, Comparator.comparing(Finding::severity)))
                .toList();
    }

    /** This finding in each process that has it. */
    public List<Finding> alike(Finding finding) {
        return byKind.getOrDefault(Kind.of(finding), List.of(finding));
    }

    /** The distinct ones above a note. */
    public List<Finding> troubles() {
        return distinct().stream()
                .filter(finding -> finding.severity() != Finding.Severity.NOTE)
                .toList();
    }

    private static <T> @Nullable T next(Iterator<T> items) {
        return items.hasNext() ? items.next() : null;
    }
}
