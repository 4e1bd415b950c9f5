package org.heapspy.cli;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.heapspy.model.Counts;
import org.heapspy.model.Frame;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.StreamLayout;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.heapspy.text.NumberText;
import org.heapspy.text.Printable;
import org.heapspy.timeline.PauseFinder;
import org.heapspy.timeline.PauseStatistics;
import org.jspecify.annotations.Nullable;

/** Gathers what {@code info} says. */
final class InfoSink implements Sink {
    private final long limit;
    private final List<Warning> warnings = new ArrayList<>();
    private final LongStream.Builder pauses = LongStream.builder();
    private final Map<String, Long> pausesByEvent = new LinkedHashMap<>();
    private PauseFinder finder = new PauseFinder(List.of());
    private @Nullable Run run;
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
        finder = new PauseFinder(described.events());
    }

    @Override
    public void frame(Frame frame) {

        firstMicros = safepoints++ == 0 ? frame.safepoint().timeMicros() : firstMicros;
        timeMicros = frame.safepoint().timeMicros();
        run = requireNonNull(run).withSpaces(frame.layouts());
        long pause = finder.next(frame.safepoint(), frame.counts(), frame.readings(), 0);
        if (pause != PauseFinder.NONE) {
            pauses.add(pause);
            pausesByEvent.merge(run.events().get(frame.safepoint().event()), 1L, Long::sum);
        }
    }

    @Override
    public void warning(Warning warning) {
        warnings.add(warning);
    }

    @Override
    public void report(Report report) {
        if (report instanceof Report.Fact fact) {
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
        Run last = requireNonNull(run);
        PauseStatistics statistics = PauseStatistics.of(pauses.build(), finder.knowsPauses());
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("format", last.format());
        fields.put("name", last.name());
        fields.put("safepoints", safepoints);
        fields.put("complete", isComplete());
        fields.put("timeMs", NumberText.millis(timeMicros));
        fields.put("warnings", warnings.stream().map(Warning::text).toList());
        fields.put("facts", last.facts());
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
        fields.put(
                "pauses",
                new PauseFields(
                        statistics.count(),
                        NumberText.millis(statistics.total()),
                        NumberText.millis(statistics.median()),
                        NumberText.millis(statistics.p95()),
                        NumberText.millis(statistics.p99()),
                        NumberText.millis(statistics.longest()),
                        statistics.known()));
        fields.put("pausesByEvent", pausesByEvent);
        return fields;
    }

    String text() {
        Run last = requireNonNull(run);
        var text = new StringJoiner("\n");
        BiConsumer<String, String> row = (label, value) -> {
            if (!value.isBlank()) {
                text.add(String.format("%-17s %s", Printable.line(label), Printable.line(value)));
            }
        };
        row.accept("Format", last.format());
        row.accept("Name", last.name());
        last.facts().forEach(row);
        row.accept("About", last.generalInfo());
        row.accept("Events", String.join(", ", last.events()));
        if (limit > 0) {
            row.accept(
                    "Safepoints",
                    Counts.text(safepoints) + " in " + NumberText.duration(timeMicros - firstMicros)
                            + (isComplete() ? "" : " (not the whole run)"));
            row.accept(
                    "Pauses",
                    PauseStatistics.of(pauses.build(), finder.knowsPauses()).text());
            row.accept(
                    "Pauses by event",
                    pausesByEvent.size() < 2
                            ? ""
                            : pausesByEvent.entrySet().stream()
                                    .map(event -> event.getKey() + " " + Counts.text(event.getValue()))
                                    .collect(Collectors.joining(", ")));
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
        warnings.forEach(warning -> row.accept("Warning", warning.text()));
        return text.toString();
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
            boolean known) {}
}
