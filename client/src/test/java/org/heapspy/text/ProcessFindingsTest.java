package org.heapspy.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.heapspy.analysis.findings.Diagnosis;
import org.heapspy.analysis.findings.Evidence;
import org.heapspy.analysis.findings.Finding;
import org.heapspy.analysis.findings.MemoryLimitRule;
import org.heapspy.analysis.findings.ProcessHistory;
import org.heapspy.analysis.findings.RuleName;
import org.heapspy.model.HeapUse;
import org.heapspy.model.MemoryKind;
import org.heapspy.model.ProcessSample;
import org.heapspy.model.Readings;
import org.heapspy.model.RunTraits;
import org.junit.jupiter.api.Test;

class ProcessFindingsTest {
    private static final long MB = 1 << 20;

    @Test
    void aSteadyRiseIsGrowthAndSaysWhenTheLimitComes() {
        List<FindingText> found = findings(1024, at -> Map.of(MemoryKind.DIRECT_BUFFERS, 2L * at));

        assertThat(found)
                .extracting(FindingText::title)
                .containsExactly("Direct buffer memory keeps growing", "The process is nearing its container's limit");
        // 78 MB of buffers and 150 MB of the rest leave 796 MB, at 2 MB in 10 s.
        assertThat(((MemoryLimitRule.OverLimit) found.get(1).finding().result()).microsLeft())
                .isEqualTo(3_980_000_000L);
    }

    @Test
    void aStepABurstAndAWarmUpAreNoGrowth() {
        assertThat(findings(1024, at -> Map.of(MemoryKind.DIRECT_BUFFERS, at < 20 ? 0L : 64L)))
                .isEmpty();
        assertThat(findings(1024, at -> Map.of(MemoryKind.DIRECT_BUFFERS, at % 8 * 10L)))
                .isEmpty();
        assertThat(findings(1024, at -> Map.of(MemoryKind.MALLOC, 10L + at, MemoryKind.METASPACE, 10L + at)))
                .isEmpty();
        assertThat(findings(1024, at -> Map.of(MemoryKind.MALLOC, 90L - (80 >> (at / 4)))))
                .isEmpty();
    }

    @Test
    void metaspaceMayGrowWhileAProgramStarts() {
        var evidence = new Evidence(RunTraits.of(RunTraits.Origin.HOTSPOT), true);
        IntStream.range(0, 10).forEach(at -> evidence.report(sample(at, 0, Map.of(MemoryKind.METASPACE, 12L * at))));
        assertThat(evidence.findings()).extracting(Finding::rule).doesNotContain(RuleName.NATIVE_MEMORY);

        IntStream.range(10, 16).forEach(at -> evidence.report(sample(at, 0, Map.of(MemoryKind.METASPACE, 12L * at))));
        assertThat(evidence.findings()).extracting(Finding::rule).contains(RuleName.NATIVE_MEMORY);
    }

    @Test
    void aHeapThatCannotFitBesideTheRestGetsTheSumAndASizeThatDoes() {
        FindingText found = findings(280, at -> Map.of()).get(0);

        assertThat(found.evidence()).contains("may grow to 256 MB", "takes 50 MB", "That is 306 MB", "limit of 280 MB");
        assertThat(found.finding().remedy().flags()).containsExactly("-Xmx220m");
    }

    @Test
    void aLongRunKeepsFewSamplesAndItsLatest() {
        var history = new ProcessHistory();
        IntStream.range(0, 5001).forEach(at -> history.add(sample(at, 0, Map.of())));

        assertThat(history.all())
                .extracting(ProcessSample::safepoint)
                .hasSizeBetween(256, 512)
                .isSorted()
                .endsWith(5000L);
    }

    private static List<FindingText> findings(long containerMegabytes, IntFunction<Map<MemoryKind, Long>> megabytes) {
        var evidence = new Evidence(RunTraits.of(RunTraits.Origin.HOTSPOT), true);
        for (int at = 0; at < 40; at++) {
            evidence.frame(at, at * 10_000_000L, new HeapUse(MB, 100 * MB, true), 256 * MB, Readings.UNKNOWN);
            evidence.report(sample(at, containerMegabytes, megabytes.apply(at)));
        }
        return FindingText.ofDistinct(Diagnosis.of(evidence)).stream()
                .filter(text -> text.finding().severity() != Finding.Severity.NOTE)
                .toList();
    }

    private static ProcessSample sample(int at, long containerMegabytes, Map<MemoryKind, Long> megabytes) {
        Map<MemoryKind, Long> kinds = new HashMap<>(Map.of(MemoryKind.JAVA_HEAP, 100 * MB, MemoryKind.CODE, 50 * MB));
        megabytes.forEach((kind, size) -> kinds.put(kind, size * MB));
        return ProcessSample.ofTotals(
                at * 10_000_000L,
                at,
                ProcessSample.Basis.RESIDENT,
                kinds,
                new ProcessSample.Container(containerMegabytes * MB, Readings.UNKNOWN));
    }
}
