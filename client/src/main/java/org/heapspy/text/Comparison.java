package org.heapspy.text;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.heapspy.analysis.findings.Diagnosis;
import org.heapspy.analysis.findings.Figure;
import org.heapspy.analysis.findings.RuleName;
import org.heapspy.analysis.holders.Holder;
import org.heapspy.analysis.holders.HolderGrowth;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.Bytes;
import org.heapspy.model.Strength;
import org.heapspy.table.Type;

/** Runs side by side: their figures with the change from the first to the last, and the findings that appeared or disappeared. */
public final class Comparison {
    /** A row has one cell for each run. The cell is empty if that run lacks the figure. */
    public record Row(String name, List<String> cells, String change) {
        public String first() {
            return cells.get(0);
        }

        public String last() {
            return cells.get(cells.size() - 1);
        }
    }

    private static final int MOST_HOLDERS = 10;

    private Comparison() {}

    public static List<Row> of(List<Diagnosis> runs) {
        List<HeapAnalysis> snapshots =
                runs.stream().flatMap(run -> run.evidence().snapshot().stream()).toList();
        if (snapshots.size() == runs.size()) {
            return of(HolderGrowth.between(snapshots), runs.size());
        }
        return Stream.concat(
                        Stream.of(RuleName.values()).flatMap(rule -> rowOf(rule, runs).stream()),
                        Stream.concat(
                                        Stream.of(heapRow(runs.stream()
                                                .map(run -> run.evidence().heapBytes())
                                                .toList())),
                                        Stream.of(Figure.values())
                                                .filter(figure -> figure != Figure.ESTIMATED_PROMOTION_RATE)
                                                .map(figure -> rowOf(figure, runs)))
                                .filter(row -> !String.join("", row.cells).isEmpty()))
                .toList();
    }

    /** The holders that changed most, and then rows for the rest, so that the changes add up to the last row. */
    public static List<Row> of(HolderGrowth growth, int snapshots) {
        List<HolderGrowth.Change> largest = growth.largest(MOST_HOLDERS);
        long others = growth.growthBytes()
                - growth.pathlessBytes()
                - largest.stream().mapToLong(HolderGrowth.Change::growthBytes).sum();
        List<String> blank = Collections.nCopies(snapshots, "");
        return Stream.concat(
                        largest.stream().map(Comparison::rowOf),
                        Stream.of(
                                new Row("All other holders", blank, HolderText.change(others)),
                                new Row(
                                        "Likely garbage, with no path",
                                        blank,
                                        HolderText.change(growth.pathlessBytes())),
                                new Row(
                                        growth.changes().stream().anyMatch(change -> change.nativeBytes() != 0)
                                                ? "Total of the heap and direct buffers"
                                                : "Total of the heap",
                                        blank,
                                        HolderText.change(growth.growthBytes()))))
                .toList();
    }

    private static Row rowOf(HolderGrowth.Change change) {
        Strength strength = change.holder().strength();
        String verb = change.holder().isShared() ? "keep" : "keeps";
        return new Row(
                HolderText.name(change.holder())
                        + (strength == Strength.STRONG ? "" : " (" + Type.wordFor(strength) + ")")
                        + (change.holders().stream().anyMatch(Holder::isShared)
                                        && !change.holder().isShared()
                                ? ", with what it shares"
                                : "")
                        + (change.keepsGrowing() ? ", which " + verb + " growing" : ""),
                change.bytes().stream().map(Bytes::text).toList(),
                HolderText.change(change.growthBytes()));
    }

    private static Row rowOf(Figure figure, List<Diagnosis> runs) {
        List<Optional<Map.Entry<Figure, Double>>> found =
                runs.stream().map(run -> find(figure, run.figures())).toList();
        return new Row(
                FigureText.nameOf(figure),
                found.stream()
                        .map(each -> each.map(known -> FigureText.of(known.getKey(), known.getValue()))
                                .orElse(""))
                        .toList(),
                found.get(0)
                        .flatMap(before -> found.get(found.size() - 1)
                                .map(after -> FigureText.change(figure, before.getValue(), after.getValue())))
                        .orElse(""));
    }

    private static Optional<Map.Entry<Figure, Double>> find(Figure figure, Map<Figure, Double> figures) {
        return figures.entrySet().stream()
                .filter(found -> found.getKey() == figure
                        || (figure == Figure.PROMOTION_RATE && found.getKey() == Figure.ESTIMATED_PROMOTION_RATE))
                .findFirst();
    }

    private static Optional<Row> rowOf(RuleName rule, List<Diagnosis> runs) {
        return runs.stream()
                .flatMap(run -> trouble(rule, run).stream())
                .findFirst()
                .map(found -> new Row(
                        found.subject(),
                        runs.stream().map(run -> verdictOf(rule, run)).toList(),
                        changeOf(rule, runs.get(0), runs.get(runs.size() - 1))));
    }

    private static String changeOf(RuleName rule, Diagnosis first, Diagnosis last) {
        if (cannotTell(rule, first) || cannotTell(rule, last)) {
            return "cannot tell";
        } else if (trouble(rule, first).isPresent()) {
            return trouble(rule, last).isPresent() ? "stays" : "gone";
        }
        return trouble(rule, last).isPresent() ? "new" : "";
    }

    private static String verdictOf(RuleName rule, Diagnosis run) {
        return trouble(rule, run).map(FindingText::severity).orElse(cannotTell(rule, run) ? "cannot tell" : "none");
    }

    private static boolean cannotTell(RuleName rule, Diagnosis run) {
        return run.findings().stream().anyMatch(finding -> finding.rule() == rule && finding.cannotTell());
    }

    private static Row heapRow(List<Long> heaps) {
        long first = heaps.get(0);
        long last = heaps.get(heaps.size() - 1);
        return new Row(
                "Heap",
                heaps.stream().map(bytes -> bytes > 0 ? Bytes.text(bytes) : "").toList(),
                first > 0 && last > 0 ? FigureText.change(Figure.LIVE_BYTES, (double) first, (double) last) : "");
    }

    private static Optional<FindingText> trouble(RuleName rule, Diagnosis run) {
        return run.troubles().stream()
                .filter(finding -> finding.rule() == rule)
                .findFirst()
                .map(finding -> new FindingText(finding, run));
    }
}
