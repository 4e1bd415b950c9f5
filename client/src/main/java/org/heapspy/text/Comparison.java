package org.heapspy.text;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.heapspy.analysis.findings.Diagnosis;
import org.heapspy.analysis.findings.Figure;
import org.heapspy.analysis.findings.RuleName;
import org.heapspy.analysis.holders.HolderGrowth;
import org.heapspy.model.Bytes;
import org.heapspy.model.Strength;
import org.heapspy.table.Type;

/** Two runs side by side: their figures with the change, and the findings that came and went. */
public final class Comparison {
    /** A cell is empty where a run does not have the figure. */
    public record Row(String name, String first, String second, String change) {}

    private static final int MOST_HOLDERS = 10;

    private Comparison() {}

    public static List<Row> of(Diagnosis first, Diagnosis second) {
        Optional<HolderGrowth> growth = first.evidence()
                .snapshot()
                .flatMap(before -> second.evidence()
                        .snapshot()
                        .map(after -> HolderGrowth.of(
                                List.of(HolderGrowth.Sample.of(before), HolderGrowth.Sample.of(after)))));
        if (growth.isPresent()) {
            return of(growth.get());
        }
        return Stream.concat(
                        Stream.of(RuleName.values()).flatMap(rule -> rowOf(rule, first, second).stream()),
                        Stream.concat(
                                        Stream.of(heapRow(
                                                first.evidence().heapBytes(),
                                                second.evidence().heapBytes())),
                                        Stream.of(Figure.values())
                                                .filter(figure -> figure != Figure.ESTIMATED_PROMOTION_RATE)
                                                .map(figure -> rowOf(figure, first.figures(), second.figures())))
                                .filter(row -> !(row.first + row.second).isEmpty()))
                .toList();
    }

    /** The holders that changed most, and then rows for the rest, so that the changes add up to the last row. */
    public static List<Row> of(HolderGrowth growth) {
        List<HolderGrowth.Change> largest = growth.largest(MOST_HOLDERS);
        long others = growth.growthBytes()
                - growth.pathlessBytes()
                - largest.stream().mapToLong(HolderGrowth.Change::growthBytes).sum();
        return Stream.concat(
                        largest.stream().map(Comparison::rowOf),
                        Stream.of(
                                new Row("All other holders", "", "", HolderText.change(others)),
                                new Row("With no path", "", "", HolderText.change(growth.pathlessBytes())),
                                new Row(
                                        growth.changes().stream().anyMatch(change -> change.nativeBytes() != 0)
                                                ? "The heap and direct buffers"
                                                : "The heap",
                                        "",
                                        "",
                                        HolderText.change(growth.growthBytes()))))
                .toList();
    }

    private static Row rowOf(HolderGrowth.Change change) {
        Strength strength = change.holder().strength();
        return new Row(
                HolderText.name(change.holder())
                        + (strength == Strength.STRONG ? "" : " (" + Type.wordFor(strength) + ")")
                        + (change.keepsGrowing() ? ", which keeps growing" : ""),
                Bytes.text(change.bytes().get(0)),
                Bytes.text(change.bytes().get(change.bytes().size() - 1)),
                HolderText.change(change.growthBytes()));
    }

    private static Row rowOf(Figure figure, Map<Figure, Double> first, Map<Figure, Double> second) {
        Optional<Map.Entry<Figure, Double>> before = find(figure, first);
        Optional<Map.Entry<Figure, Double>> after = find(figure, second);
        Function<Map.Entry<Figure, Double>, String> text = found -> FigureText.of(found.getKey(), found.getValue());
        return new Row(
                FigureText.nameOf(figure),
                before.map(text).orElse(""),
                after.map(text).orElse(""),
                before.isPresent() && after.isPresent()
                        ? FigureText.change(
                                figure, before.get().getValue(), after.get().getValue())
                        : "");
    }

    private static Optional<Map.Entry<Figure, Double>> find(Figure figure, Map<Figure, Double> figures) {
        return figures.entrySet().stream()
                .filter(found -> found.getKey() == figure
                        || (figure == Figure.PROMOTION_RATE && found.getKey() == Figure.ESTIMATED_PROMOTION_RATE))
                .findFirst();
    }

    private static Optional<Row> rowOf(RuleName rule, Diagnosis first, Diagnosis second) {
        Optional<FindingText> before = trouble(rule, first);
        Optional<FindingText> after = trouble(rule, second);
        String change = after.isPresent() ? "new" : "gone";
        if (cannotTell(rule, first) || cannotTell(rule, second)) {
            change = "cannot tell";
        } else if (before.isPresent() && after.isPresent()) {
            change = "stays";
        }
        var row = new Row(
                before.or(() -> after).map(FindingText::subject).orElse(""),
                verdictOf(rule, first),
                verdictOf(rule, second),
                change);
        return Optional.of(row).filter(found -> !found.name.isEmpty());
    }

    private static String verdictOf(RuleName rule, Diagnosis run) {
        return trouble(rule, run).map(FindingText::severity).orElse(cannotTell(rule, run) ? "cannot tell" : "none");
    }

    private static boolean cannotTell(RuleName rule, Diagnosis run) {
        return run.findings().stream().anyMatch(finding -> finding.rule() == rule && finding.cannotTell());
    }

    private static Row heapRow(long first, long second) {
        LongFunction<String> text = bytes -> bytes > 0 ? Bytes.text(bytes) : "";
        return new Row(
                "Heap",
                text.apply(first),
                text.apply(second),
                first > 0 && second > 0 ? FigureText.change(Figure.LIVE_BYTES, (double) first, (double) second) : "");
    }

    private static Optional<FindingText> trouble(RuleName rule, Diagnosis run) {
        return run.troubles().stream()
                .filter(finding -> finding.rule() == rule)
                .findFirst()
                .map(finding -> new FindingText(finding, run));
    }
}
