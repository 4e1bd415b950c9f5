package org.heapspy.analysis.findings;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The figures and the findings of a run, or of a range of it. */
public record Diagnosis(
        Evidence evidence,
        Map<Figure, Double> figures,
        List<Finding> findings,
        int processes,
        Map<Kind, List<Finding>> byKind) {
    /** Findings with equal kinds are the same finding in different processes. */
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

    /** One finding of each kind: the most severe, or the first of those if several tie. */
    public List<Finding> distinct() {
        return byKind.values().stream()
                .map(alike -> Collections.min(alike, Comparator.comparing(Finding::severity)))
                .toList();
    }

    /** The findings of the same kind as this one, from all processes. */
    public List<Finding> alike(Finding finding) {
        return byKind.getOrDefault(Kind.of(finding), List.of(finding));
    }

    /** The {@link #distinct} findings that are problems or warnings. */
    public List<Finding> troubles() {
        return distinct().stream()
                .filter(finding -> finding.severity() != Finding.Severity.NOTE)
                .toList();
    }
}
