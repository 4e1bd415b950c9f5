package org.heapspy.text;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.analysis.findings.Diagnosis;
import org.heapspy.analysis.findings.Figure;
import org.heapspy.analysis.findings.RuleName;
import org.heapspy.analysis.objects.Holder;
import org.heapspy.model.Bytes;
import org.jspecify.annotations.Nullable;

/** Two runs side by side: their figures with the change, and the findings that came and went. */
public final class Comparison {
    /** A cell is empty where a run does not have the figure. */
    public record Row(String name, String first, String second, String change) {}

    private Comparison() {}

    public static List<Row> of(Diagnosis first, Diagnosis second) {
        Map<String, Long> before = retainedByHolder(first);
        Map<String, Long> after = retainedByHolder(second);
        if (!before.isEmpty() && !after.isEmpty()) {
            return Stream.concat(after.keySet().stream(), before.keySet().stream())
                    .distinct()
                    .map(holder -> rowOf(holder, before.get(holder), after.get(holder)))
                    .toList();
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

    private static Map<String, Long> retainedByHolder(Diagnosis run) {
        return run.findings().stream()
                .flatMap(finding -> finding.holders().stream())
                .collect(Collectors.groupingBy(
                        ObjectText::of, LinkedHashMap::new, Collectors.summingLong(Holder::retainedBytes)));
    }

    /** A size is null where the holder is not among the largest. */
    private static Row rowOf(String holder, @Nullable Long before, @Nullable Long after) {
        Function<@Nullable Long, String> text = bytes -> bytes == null ? "not among the largest" : Bytes.text(bytes);
        return new Row(
                holder,
                text.apply(before),
                text.apply(after),
                before == null || after == null
                        ? ""
                        : (after < before ? "-" : "+") + Bytes.text(Math.abs(after - before)));
    }
}
