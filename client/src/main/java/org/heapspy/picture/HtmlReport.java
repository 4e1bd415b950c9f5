package org.heapspy.picture;

import java.awt.Dimension;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.analysis.findings.Diagnosis;
import org.heapspy.analysis.findings.Finding;
import org.heapspy.analysis.holders.HolderGrowth;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.suspects.Suspects;
import org.heapspy.chart.Plot;
import org.heapspy.export.FindingColumns;
import org.heapspy.icicle.Blocks;
import org.heapspy.icicle.HolderBlocks;
import org.heapspy.icicle.StackBlocks;
import org.heapspy.model.Bytes;
import org.heapspy.model.Frame;
import org.heapspy.model.ProcessSample;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Secrets;
import org.heapspy.paint.FindingTiles;
import org.heapspy.paint.Theme;
import org.heapspy.paint.ViewOptions;
import org.heapspy.run.AnalysedRun;
import org.heapspy.source.Warning;
import org.heapspy.text.AllocationText;
import org.heapspy.text.Comparison;
import org.heapspy.text.FigureText;
import org.heapspy.text.FindingText;
import org.heapspy.text.Printable;
import org.heapspy.text.SuspectText;
import org.heapspy.text.WarningText;
import org.heapspy.timeline.FrameIndex;

/** A self-contained HTML report on any number of runs. The template escapes all text. */
public final class HtmlReport {
    private static final Dimension WIDE = new Dimension(960, 420);
    private static final Dimension HALF = new Dimension(620, 280);
    private static final Dimension ICICLE = new Dimension(960, 300);
    private static final int MOST_SITES = 10;

    /** A run that has been read to its end. */
    public record Subject(String title, AnalysedRun run, List<Warning> warnings) {}

    private HtmlReport() {}

    /** Loads the fonts and the image writer. This is slow, so it can be done while the source is being read. */
    public static byte[] warmUp() throws IOException {
        return new Picture(new Dimension(64, 64), 2, Theme.LIGHT, layout -> layout.heading("Holders", "1 MB", 16))
                .png();
    }

    /** With {@code values}, the report includes examples of the program's values. */
    public static String of(List<Subject> runs, boolean values) throws IOException {
        List<Diagnosis> diagnoses =
                runs.stream().map(subject -> subject.run.diagnosis()).toList();
        List<HeapAnalysis> snapshots = diagnoses.stream()
                .flatMap(run -> run.evidence().snapshot().stream())
                .toList();
        Optional<HolderGrowth> growth = Optional.of(snapshots)
                .filter(all -> all.size() > 1 && all.size() == runs.size())
                .map(HolderGrowth::between);
        List<Map<String, Object>> sections = new ArrayList<>();
        for (int at = 0; at < runs.size(); at++) {
            Subject subject = runs.get(at);
            Map<String, Object> section = new HashMap<>(section(subject, diagnoses.get(at)));
            HeapAnalysis heap = diagnoses.get(at).evidence().snapshot().orElse(null);
            section.put("snapshot", heap == null ? false : HeapSections.of(heap, values));
            section.put(
                    "icicle",
                    heap == null
                            ? ""
                            : icicle(
                                    subject,
                                    "Holders",
                                    growth.map(all -> HolderBlocks.byGrowth(heap, all, Theme.LIGHT))
                                            .orElseGet(() -> HolderBlocks.of(heap, ViewOptions.plain(Theme.LIGHT))),
                                    ICICLE));
            List<Report.AllocationSite> sites = subject.run.reports().allocationSites();
            section.put(
                    "flames",
                    sites.isEmpty() ? "" : icicle(subject, "Allocation", StackBlocks.of(sites, Theme.LIGHT), WIDE));
            section.put(
                    "overTime",
                    subject.run.timeline().span().size() == 1 ? false : overTime(subject, diagnoses.get(at)));
            sections.add(section);
        }
        Map<String, Object> page = Map.of(
                "title",
                runs.stream().map(HtmlReport::titleOf).collect(Collectors.joining(runs.size() > 2 ? ", " : " and ")),
                "runs",
                sections,
                "comparison",
                runs.size() > 1 ? comparison(runs, diagnoses, growth.isEmpty()) : false);
        return Templates.fill("report.html", page);
    }

    private static Map<String, Object> comparison(List<Subject> runs, List<Diagnosis> diagnoses, boolean isOverTime)
            throws IOException {
        var overlay = new Plot.Overlay(
                titleOf(runs.get(0)),
                runs.stream()
                        .skip(1)
                        .map(other ->
                                Map.entry(titleOf(other), other.run.timeline().index()))
                        .toList());
        return Map.of(
                "names", runs.stream().map(HtmlReport::titleOf).toList(),
                "rows",
                        Comparison.of(diagnoses).stream()
                                .map(row -> Map.of("name", row.name(), "cells", row.cells(), "change", row.change()))
                                .toList(),
                "chart",
                        isOverTime
                                ? chart(runs.get(0), runs.size() > 2 ? "All runs" : "Both runs", overlay, WIDE)
                                : false);
    }

    private static Map<String, Object> overTime(Subject subject, Diagnosis diagnosis) throws IOException {
        List<Object> charts = new ArrayList<>(List.of(
                chart(subject, "Live set", new Plot.LiveSet(), HALF),
                chart(subject, "Allocation and promotion", new Plot.Rates(), HALF),
                chart(subject, "Time paused", new Plot.Overhead(), HALF),
                chart(subject, "Pauses and stalls", new Plot.Pauses(), HALF)));
        List<ProcessSample> samples = subject.run.processSamples();
        if (!samples.isEmpty()) {
            charts.add(chart(subject, "The whole process", new Plot.WholeProcess(samples, true), HALF));
        }
        return Map.of(
                "figures",
                diagnosis.figures().entrySet().stream()
                        .map(figure -> pair(
                                FigureText.nameOf(figure.getKey()), FigureText.of(figure.getKey(), figure.getValue())))
                        .toList(),
                "overview",
                chart(subject, "Heap and pauses", new Plot.Overview(null), WIDE),
                "charts",
                charts);
    }

    private static String icicle(Subject subject, String title, Blocks blocks, Dimension size) throws IOException {
        return dataUri(
                "image/png",
                new Pictures(title, subject.run, ViewOptions.plain(Theme.LIGHT), size, 2)
                        .icicle(blocks, List.of())
                        .png());
    }

    private static Map<String, Object> section(Subject subject, Diagnosis diagnosis) throws IOException {
        List<Map<String, Object>> findings = new ArrayList<>();
        for (FindingText text : FindingText.ofDistinct(diagnosis)) {
            Map<String, Object> fields = FindingColumns.TABLE.cells(text);
            fields.put("heap", heapAt(subject, text.finding()));
            findings.add(fields);
        }
        return Map.of(
                "name",
                titleOf(subject),
                "warnings",
                subject.warnings.stream()
                        .map(WarningText::of)
                        .map(Printable::text)
                        .distinct()
                        .toList(),
                "verdict",
                diagnosis.troubles().isEmpty() ? FindingText.verdict(diagnosis.findings()) : "",
                "findings",
                findings,
                "lists",
                Stream.of(
                                list(
                                        "Leak suspects (estimates from samples)",
                                        Suspects.ranked(subject.run.suspects()).stream()
                                                .limit(MOST_SITES)
                                                .map(suspect -> pair(
                                                        SuspectText.of(suspect.trend()), SuspectText.of(suspect)))),
                                list(
                                        "Who allocates (estimates from samples)",
                                        subject.run.reports().allocationSites().stream()
                                                .filter(site -> !site.humongous())
                                                .limit(MOST_SITES)
                                                .map(HtmlReport::pairOf)),
                                list(
                                        "Humongous allocations that were seen",
                                        subject.run.reports().allocationSites().stream()
                                                .filter(Report.AllocationSite::humongous)
                                                .limit(MOST_SITES)
                                                .map(HtmlReport::pairOf)),
                                list(
                                        "Bookmarks",
                                        subject.run.reports().bookmarks().stream()
                                                .map(mark -> pair("#" + mark.safepoint(), mark.note()))),
                                list(
                                        "The run",
                                        subject.run.reports().facts(subject.run.run()).entrySet().stream()
                                                .map(fact -> pair(fact.getKey(), fact.getValue()))))
                        .flatMap(Optional::stream)
                        .toList());
    }

    private static Map<String, String> pairOf(Report.AllocationSite site) {
        return pair(Bytes.text(site.bytes()), AllocationText.of(site));
    }

    private static Optional<Map<String, Object>> list(String heading, Stream<Map<String, String>> pairs) {
        return Optional.of(pairs.toList())
                .filter(all -> !all.isEmpty())
                .map(all -> Map.of("heading", heading, "pairs", all));
    }

    private static Map<String, String> pair(String label, String value) {
        return Map.of("label", Printable.text(label), "value", Printable.text(value));
    }

    /**
     * The heap picture for a finding. Empty for a note, and for a snapshot, which shows its holders instead. It is a
     * PNG, since a million tiles would make a huge SVG.
     */
    private static String heapAt(Subject subject, Finding finding) throws IOException {
        FrameIndex frames = subject.run.timeline().index().frames();
        if (finding.severity() == Finding.Severity.NOTE
                || finding.isOfSnapshot()
                || finding.safepoint() == Readings.UNKNOWN
                || frames.size() == 0
                || !subject.run.timeline().isStored(frames.positionOf(finding.safepoint()))) {
            return "";
        }
        Frame frame = subject.run.timeline().reader().read(frames.positionOf(finding.safepoint()));

        ViewOptions options = ViewOptions.opening(subject.run.run(), Theme.LIGHT)
                .withHighlight(FindingTiles.of(finding, subject.run.run(), frame.layouts()));
        var size = new Dimension(
                WIDE.width,
                Math.min(2 * WIDE.height, 110 + 110 * options.visible(frame).size()));
        return dataUri(
                "image/png",
                new Pictures("The heap", subject.run, options, size, 2)
                        .heap(frame, null)
                        .png());
    }

    private static Map<String, String> chart(Subject subject, String title, Plot plot, Dimension size)
            throws IOException {
        var pictures = new Pictures(title, subject.run, ViewOptions.plain(Theme.LIGHT), size, 1);
        return Map.of(
                "alt",
                title,
                "source",
                dataUri("image/svg+xml", pictures.bareChart(plot).svg().getBytes(StandardCharsets.UTF_8)));
    }

    private static String dataUri(String type, byte[] bytes) {
        return "data:" + type + ";base64," + Base64.getEncoder().encodeToString(bytes);
    }

    /** Masks secrets in the title. The model masks all other text, but a file's name is not part of it. */
    private static String titleOf(Subject subject) {
        return Printable.text(Secrets.maskText(subject.title));
    }
}
