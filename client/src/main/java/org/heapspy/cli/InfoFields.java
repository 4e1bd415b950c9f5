package org.heapspy.cli;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.heapspy.analysis.PauseStatistics;
import org.heapspy.analysis.RunTotals;
import org.heapspy.analysis.findings.Diagnosis;
import org.heapspy.analysis.findings.Figure;
import org.heapspy.analysis.objects.StrengthTotals;
import org.heapspy.model.Run;
import org.heapspy.model.StreamLayout;
import org.heapspy.model.Strength;
import org.heapspy.model.VmProcess;
import org.heapspy.table.Type;
import org.heapspy.text.FindingText;
import org.heapspy.text.WarningText;

/** What {@code info --json} prints. */
final class InfoFields {
    private InfoFields() {}

    static Map<String, Object> of(RunInfo info) {
        Run last = info.run();
        RunTotals totals = info.totals();
        Diagnosis diagnosis = info.diagnosis();
        List<VmProcess> processes = diagnosis.evidence().describedProcesses();

        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("format", last.format());
        fields.put("name", last.name());
        fields.put("safepoints", totals.safepoints());
        fields.put("complete", info.isComplete());
        fields.put("timeMs", Type.millis(totals.lastMicros()));
        fields.put("warnings", info.warnings().stream().map(WarningText::of).toList());
        fields.put("facts", info.facts());
        fields.put("generalInfo", last.generalInfo());
        fields.put("events", last.events());
        fields.put("logEntries", totals.logEntries());
        fields.put("classSamples", totals.classSamples());
        fields.put("methods", info.methods());
        fields.put(
                "spaces",
                last.spaces().stream()
                        .map(space -> new SpaceFields(
                                space.id(),
                                space.name(),
                                space.tiles(),
                                space.streams().stream().map(StreamLayout::name).toList()))
                        .toList());
        info.heap().ifPresent(heap -> fields.put("heap", HeapFields.of(heap)));
        fields.put("pauses", PauseFields.of(totals.pauses()));
        fields.put(
                "processes",
                processes.size() < 2
                        ? List.of(new ProcessFields(
                                processes.stream()
                                        .findFirst()
                                        .map(InfoFields::nameOf)
                                        .orElse("process 1"),
                                PauseFields.of(totals.pauses())))
                        : processes.stream()
                                .map(process ->
                                        new ProcessFields(nameOf(process), PauseFields.of(totals.pausesOf(process))))
                                .toList());
        fields.put("pausesByEvent", info.pausesByEvent());
        fields.put("collections", RunInfo.byName(diagnosis.evidence().collections(), count -> count));
        fields.put(
                "stalls",
                RunInfo.byName(
                        totals.stalls(),
                        lengths -> new StallFields(
                                lengths.getCount(), Type.millis(lengths.getSum()), Type.millis(lengths.getMax()))));
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("pausesByScope", RunInfo.byName(totals.pausesByScope(), PauseFields::of));
        info.stoppedMicros().ifPresent(micros -> figures.put("stoppedMs", Type.millis(micros)));
        diagnosis.figures().forEach((figure, value) -> addFigure(figure, value, figures));
        fields.put("figures", figures);
        fields.put(
                "findings",
                diagnosis.troubles().stream()
                        .map(finding -> Type.wordFor(finding.rule()))
                        .distinct()
                        .toList());
        return fields;
    }

    private static String nameOf(VmProcess process) {
        return process.name().isEmpty() ? FindingText.nameOf(process) : process.name();
    }

    private static void addFigure(Figure figure, double value, Map<String, Object> fields) {
        switch (figure) {
            case PAUSED_SHARE ->
                fields.put("overheadPercent", BigDecimal.valueOf(100 * value).setScale(3, RoundingMode.HALF_EVEN));
            case ALLOCATION_RATE -> fields.put("allocationBytesPerSecond", Math.round(value));
            case PROMOTION_RATE -> fields.put("promotionBytesPerSecond", Math.round(value));
            case ESTIMATED_PROMOTION_RATE -> {
                fields.put("promotionBytesPerSecond", Math.round(value));
                fields.put("promotionEstimated", true);
            }
            case RESIDENT_BYTES -> fields.put("residentBytes", Math.round(value));
            case LIVE_BYTES -> fields.put("liveBytes", Math.round(value));
            case LIVE_GROWTH -> fields.put("liveGrowthBytesPerSecond", Math.round(value));
            case DURATION, STOPPED, LONGEST_PAUSE, PAUSES_PER_MINUTE, FULL_COLLECTIONS_PER_MINUTE -> {}
        }
    }

    record HeapFields(
            long objects,
            long bytes,
            long strongBytes,
            long softBytes,
            long weakBytes,
            long finalBytes,
            long unreachableBytes) {
        static HeapFields of(StrengthTotals heap) {
            return new HeapFields(
                    heap.objects(),
                    heap.bytes(),
                    heap.bytes(Strength.STRONG),
                    heap.bytes(Strength.SOFT),
                    heap.bytes(Strength.WEAK),
                    heap.bytes(Strength.FINAL),
                    heap.bytes(Strength.NONE));
        }
    }

    record ProcessFields(String name, PauseFields pauses) {}

    record SpaceFields(int id, String name, int tiles, List<String> streams) {}

    record PauseFields(
            int count,
            BigDecimal totalMs,
            BigDecimal medianMs,
            BigDecimal p95Ms,
            BigDecimal p99Ms,
            BigDecimal maxMs,
            boolean known) {
        static PauseFields of(PauseStatistics pauses) {
            return new PauseFields(
                    pauses.count(),
                    Type.millis(pauses.total()),
                    Type.millis(pauses.median()),
                    Type.millis(pauses.p95()),
                    Type.millis(pauses.p99()),
                    Type.millis(pauses.longest()),
                    pauses.known());
        }
    }

    record StallFields(long count, BigDecimal totalMs, BigDecimal maxMs) {}
}
