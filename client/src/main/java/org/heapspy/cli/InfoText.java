package org.heapspy.cli;

import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.heapspy.analysis.RunTotals;
import org.heapspy.analysis.findings.Diagnosis;
import org.heapspy.analysis.findings.Figure;
import org.heapspy.analysis.findings.RuleName;
import org.heapspy.model.Counts;
import org.heapspy.model.Run;
import org.heapspy.model.StreamLayout;
import org.heapspy.model.VmProcess;
import org.heapspy.text.CollectionText;
import org.heapspy.text.FigureText;
import org.heapspy.text.FindingText;
import org.heapspy.text.LivenessText;
import org.heapspy.text.NumberText;
import org.heapspy.text.PauseText;
import org.heapspy.text.Printable;
import org.heapspy.text.WarningText;

/** What {@code info} prints for people. */
final class InfoText {
    private InfoText() {}

    static String of(RunInfo info) {
        Run last = info.run();
        RunTotals totals = info.totals();
        Diagnosis diagnosis = info.diagnosis();
        List<VmProcess> processes = diagnosis.evidence().describedProcesses();
        var text = new StringJoiner("\n");
        BiConsumer<String, String> row = (label, value) -> {
            if (!value.isBlank()) {
                text.add(String.format("%-16s  %s", Printable.line(label), Printable.line(value)));
            }
        };
        row.accept("Format", last.format());
        row.accept("Name", last.name());
        info.facts().forEach(row);
        info.heap().ifPresent(heap -> row.accept("Heap", LivenessText.of(heap)));
        row.accept("About", last.generalInfo());
        boolean isOneSnapshot = info.heap().isPresent() && totals.safepoints() == 1;
        row.accept("Events", isOneSnapshot ? "" : String.join(", ", last.events()));
        if (info.wasRead()) {
            row.accept(
                    "Safepoints",
                    Counts.text(totals.safepoints()) + " in "
                            + NumberText.duration(totals.micros())
                            + (info.isComplete() ? "" : " (not the whole run)"));
            row.accept("Collections", listed(RunInfo.byName(diagnosis.evidence().collections(), Counts::text)));
            row.accept("Pauses", isOneSnapshot ? "" : PauseText.of(totals.pauses()));
            processes.stream()
                    .filter(process -> processes.size() > 1)
                    .forEach(process -> row.accept(
                            "  process " + (process.index() + 1),
                            (process.name().isEmpty() ? "" : process.name() + ": ")
                                    + PauseText.of(totals.pausesOf(process))));
            row.accept("Pauses by event", info.pausesByEvent().size() < 2 ? "" : listed(info.pausesByEvent()));
            row.accept(
                    "Stalls",
                    listed(RunInfo.byName(
                            totals.stalls(),
                            lengths -> Counts.text(lengths.getCount()) + " (" + NumberText.duration(lengths.getSum())
                                    + ", longest " + NumberText.duration(lengths.getMax()) + ")")));
            info.stoppedMicros()
                    .ifPresent(micros ->
                            row.accept("Stopped", NumberText.duration(micros) + " at safepoints of all kinds"));
            totals.pausesByScope()
                    .forEach((scope, pauses) -> row.accept(
                            "  " + CollectionText.of(scope) + " pauses",
                            totals.pausesByScope().size() < 2 ? "" : PauseText.of(pauses)));
            diagnosis
                    .figures()
                    .forEach((figure, value) -> row.accept(
                            FigureText.nameOf(figure),
                            figure == Figure.PAUSED_SHARE || figure.compareTo(Figure.ALLOCATION_RATE) >= 0
                                    ? FigureText.of(figure, value)
                                    : ""));
            diagnosis.troubles().stream()
                    .map(finding -> new FindingText(finding, diagnosis))
                    .forEach(finding -> {
                        List<String> lines = (finding.title() + ". " + finding.evidence())
                                .lines()
                                .toList();
                        row.accept("Finding", lines.get(0));
                        lines.stream().skip(1).forEach(line -> row.accept("", line));
                    });
            diagnosis.findings().stream()
                    .filter(finding -> finding.rule() == RuleName.HOLDER)
                    .flatMap(finding ->
                            new FindingText(finding, diagnosis).evidence().lines())
                    .forEach(line -> row.accept("Holder", line));
        }
        row.accept("Log", totals.logEntries() == 0 ? "" : Counts.text(totals.logEntries(), "entry", "entries"));
        row.accept(
                "Classes",
                IntStream.range(0, isOneSnapshot ? 0 : totals.classSamples().size())
                        .mapToObj(at -> (at + 1) + ": " + totals.classSamples().get(at))
                        .collect(Collectors.joining(", ")));
        row.accept("Methods", info.methods() == 0 ? "" : Counts.text(info.methods()));
        last.spaces()
                .forEach(space -> row.accept(
                        "Space " + space.id(),
                        space.name() + ": " + Counts.text(space.tiles(), "tile")
                                + space.streams().stream()
                                        .map(StreamLayout::name)
                                        .collect(Collectors.joining(
                                                ", ", space.streams().isEmpty() ? "" : "; ", ""))));
        info.warnings().forEach(warning -> row.accept("Warning", WarningText.of(warning)));
        return text.toString();
    }

    private static String listed(Map<String, ?> values) {
        return values.entrySet().stream()
                .map(entry -> entry.getKey() + " "
                        + (entry.getValue() instanceof Long count ? Counts.text(count) : entry.getValue()))
                .collect(Collectors.joining(", "));
    }
}
