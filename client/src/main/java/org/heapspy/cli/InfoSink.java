package org.heapspy.cli;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.heapspy.analysis.PauseStatistics;
import org.heapspy.analysis.RunTotals;
import org.heapspy.analysis.findings.Evidence;
import org.heapspy.analysis.findings.Figure;
import org.heapspy.export.CollectionRows;
import org.heapspy.model.Counts;
import org.heapspy.model.Frame;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.StreamLayout;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.heapspy.text.CollectionText;
import org.heapspy.text.FigureText;
import org.heapspy.text.FindingText;
import org.heapspy.text.NumberText;
import org.heapspy.text.PauseText;
import org.heapspy.text.Printable;
import org.heapspy.text.RunFacts;
import org.heapspy.text.WarningText;
import org.heapspy.timeline.Diagnosis;
import org.jspecify.annotations.Nullable;

/** Gathers what {@code info} says. */
final class InfoSink implements Sink {
    private final long limit;
    private final List<Warning> warnings = new ArrayList<>();
    private final RunTotals totals = new RunTotals();
    private Report.@Nullable ProgramState state;
    private @Nullable Run run;
    private @Nullable Evidence evidence;
    private @Nullable Frame lastFrame;
    private boolean reachedEnd;
    private long safepoints;
    private long timeMicros;
    private long firstMicros;
    private long entries;
    private long methods;
    private final List<String> samples = new ArrayList<>();

    InfoSink(long limit) {
        this.limit = limit;
    }

    @Override
    public void begin(Run described) {
        run = described;
        totals.begin(described);
        evidence = new Evidence(described.traits(), true);
    }

    @Override
    public void frame(Frame frame) {

        firstMicros = safepoints++ == 0 ? frame.safepoint().timeMicros() : firstMicros;
        timeMicros = frame.safepoint().timeMicros();
        lastFrame = frame;
        totals.frame(frame);
        requireNonNull(evidence).frame(frame);
    }

    @Override
    public void warning(Warning warning) {
        warnings.add(warning);
    }

    @Override
    public void report(Report report) {
        totals.report(report);
        requireNonNull(evidence).report(report);
        if (report instanceof Report.Status status) {
            state = status.state();
        } else if (report instanceof Report.Fact fact) {
            run = requireNonNull(run).withFact(fact.label(), fact.value());
        } else if (report instanceof Report.Classes classes) {
            samples.add(classes.label());
        } else if (report instanceof Report.Methods table) {
            methods = table.rows().size();
        } else if (report instanceof Report.Entry entry && !entry.isGap()) {
            entries++;
        }
    }

    void ended(SourceRunner.Outcome outcome) {
        reachedEnd = outcome == SourceRunner.Outcome.DONE;
    }

    boolean hasBegun() {
        return run != null;
    }

    Map<String, Object> fields() {
        Run last = runAtEnd();

        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("format", last.format());
        fields.put("name", last.name());
        fields.put("safepoints", safepoints);
        fields.put("complete", isComplete());
        fields.put("timeMs", NumberText.millis(timeMicros));
        fields.put("warnings", warnings.stream().map(WarningText::of).toList());
        fields.put("facts", facts());
        fields.put("generalInfo", last.generalInfo());
        fields.put("events", last.events());
        fields.put("logEntries", entries);
        fields.put("classSamples", samples);
        fields.put("methods", methods);
        fields.put(
                "spaces",
                last.spaces().stream()
                        .map(space -> new SpaceFields(
                                space.id(),
                                space.name(),
                                space.tiles(),
                                space.streams().stream().map(StreamLayout::name).toList()))
                        .toList());
        fields.put("pauses", PauseFields.of(totals.pauses()));
        fields.put("pausesByEvent", pausesByEvent());
        fields.put("collections", byName(totals.collections(), count -> count));
        fields.put(
                "stalls",
                byName(
                        totals.stalls(),
                        lengths -> new StallFields(
                                lengths.getCount(),
                                NumberText.millis(lengths.getSum()),
                                NumberText.millis(lengths.getMax()))));
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("pausesByScope", byName(totals.pausesByScope(), PauseFields::of));
        totals.stoppedMicros().ifPresent(micros -> figures.put("stoppedMs", NumberText.millis(micros)));
        Diagnosis diagnosis = Diagnosis.of(requireNonNull(evidence));
        diagnosis.figures().forEach((figure, value) -> addFigure(figure, value, figures));
        fields.put("figures", figures);
        fields.put(
                "findings",
                diagnosis.troubles().stream()
                        .map(finding -> CollectionRows.nameOf(finding.rule()))
                        .toList());
        return fields;
    }

    String text() {
        Run last = runAtEnd();
        var text = new StringJoiner("\n");
        BiConsumer<String, String> row = (label, value) -> {
            if (!value.isBlank()) {
                text.add(String.format("%-17s %s", Printable.line(label), Printable.line(value)));
            }
        };
        row.accept("Format", last.format());
        row.accept("Name", last.name());
        facts().forEach(row);
        row.accept("About", last.generalInfo());
        row.accept("Events", String.join(", ", last.events()));
        if (limit > 0) {
            row.accept(
                    "Safepoints",
                    Counts.text(safepoints) + " in " + NumberText.duration(timeMicros - firstMicros)
                            + (isComplete() ? "" : " (not the whole run)"));
            row.accept("Collections", listed(byName(totals.collections(), Counts::text)));
            row.accept("Pauses", PauseText.of(totals.pauses()));
            row.accept("Pauses by event", pausesByEvent().size() < 2 ? "" : listed(pausesByEvent()));
            row.accept(
                    "Stalls",
                    listed(byName(
                            totals.stalls(),
                            lengths -> Counts.text(lengths.getCount()) + " (" + NumberText.duration(lengths.getSum())
                                    + ", longest " + NumberText.duration(lengths.getMax()) + ")")));
            totals.stoppedMicros()
                    .ifPresent(micros ->
                            row.accept("Stopped", NumberText.duration(micros) + " at safepoints of all kinds"));
            Diagnosis diagnosis = Diagnosis.of(requireNonNull(evidence));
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
                    .map(finding -> new FindingText(finding, last.traits()))
                    .forEach(finding -> row.accept("Finding", finding.title() + ". " + finding.evidence()));
        }
        row.accept("Log", entries == 0 ? "" : Counts.text(entries, "entry", "entries"));
        row.accept(
                "Classes",
                IntStream.range(0, samples.size())
                        .mapToObj(at -> (at + 1) + ": " + samples.get(at))
                        .collect(Collectors.joining(", ")));
        row.accept("Methods", methods == 0 ? "" : Counts.text(methods));
        last.spaces()
                .forEach(space -> row.accept(
                        "Space " + space.id(),
                        space.name() + ": " + Counts.text(space.tiles(), "tile")
                                + space.streams().stream()
                                        .map(StreamLayout::name)
                                        .collect(Collectors.joining(
                                                ", ", space.streams().isEmpty() ? "" : "; ", ""))));
        warnings.forEach(warning -> row.accept("Warning", WarningText.of(warning)));
        return text.toString();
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
            case LIVE_BYTES -> fields.put("liveBytes", Math.round(value));
            case LIVE_GROWTH -> fields.put("liveGrowthBytesPerSecond", Math.round(value));
            case DURATION, STOPPED, LONGEST_PAUSE, PAUSES_PER_MINUTE, FULL_COLLECTIONS_PER_MINUTE -> {}
        }
    }

    private Run runAtEnd() {
        return lastFrame == null ? requireNonNull(run) : requireNonNull(run).withSpaces(lastFrame.layouts());
    }

    private Map<String, String> facts() {
        Map<String, String> facts = RunFacts.of(requireNonNull(run).facts(), state);
        facts.putAll(RunFacts.ofDisplay(runAtEnd()));
        return facts;
    }

    private Map<String, Long> pausesByEvent() {
        Map<String, Long> counts = new LinkedHashMap<>();
        totals.pausesByEvent()
                .forEach((event, count) ->
                        counts.merge(requireNonNull(run).events().get(event), count, Long::sum));
        return counts;
    }

    private static <T> Map<String, Object> byName(Map<? extends Enum<?>, T> values, Function<T, Object> form) {
        Map<String, Object> named = new LinkedHashMap<>();
        values.forEach((key, value) -> named.put(CollectionRows.nameOf(key), form.apply(value)));
        return named;
    }

    private static String listed(Map<String, ?> values) {
        return values.entrySet().stream()
                .map(entry -> entry.getKey() + " "
                        + (entry.getValue() instanceof Long count ? Counts.text(count) : entry.getValue()))
                .collect(Collectors.joining(", "));
    }

    private boolean isComplete() {
        return reachedEnd && safepoints < limit && warnings.stream().noneMatch(Warning::dataLost);
    }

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
                    NumberText.millis(pauses.total()),
                    NumberText.millis(pauses.median()),
                    NumberText.millis(pauses.p95()),
                    NumberText.millis(pauses.p99()),
                    NumberText.millis(pauses.longest()),
                    pauses.known());
        }
    }

    record StallFields(long count, BigDecimal totalMs, BigDecimal maxMs) {}
}
