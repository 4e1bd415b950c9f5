package org.heapspy.window.table;

import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.table.Unit;

/** Parses a table's filter: words that a row must contain, and comparisons such as {@code pause > 5ms and scope = full}. */
final class RowFilter {
    private RowFilter() {}

    /** {@code typed} must be in lower case. */
    static IntPredicate of(String typed, List<ShownColumn> columns) {
        IntPredicate all = id -> true;
        String rest = typed;
        // The longest name first, so that "pauses" is not taken for "pause".
        for (ShownColumn column : columns.stream()
                .sorted(Comparator.comparingInt(each -> -each.name().length()))
                .toList()) {
            if (column instanceof ShownColumn.Numbers numbers) {
                Matcher comparison = Pattern.compile(
                                "(?<!\\S)" + Pattern.quote(column.name().toLowerCase(Locale.ROOT))
                                        + " *([<>]=?|=) *([-+]?[\\d.,]+(?: ?(?:min|h|[kmg]b?|b|[mu]?s)\\b)?)")
                        .matcher(rest);
                while (comparison.find()) {
                    all = all.and(compare(numbers, comparison.group(1), comparison.group(2)));
                }
                rest = comparison.replaceAll("");
            } else {
                Matcher equality = Pattern.compile(
                                "(?<!\\S)" + Pattern.quote(column.name().toLowerCase(Locale.ROOT))
                                        + " *(!?=) *(?:\"([^\"]*)\"|(\\S+))")
                        .matcher(rest);
                while (equality.find()) {
                    String wanted = requireNonNullElse(equality.group(2), equality.group(3));
                    boolean equal = equality.group(1).equals("=");
                    all = all.and(id -> column.text(id).equalsIgnoreCase(wanted) == equal);
                }
                rest = equality.replaceAll("");
            }
        }
        for (String word : Pattern.compile(" +")
                .splitAsStream(rest.strip())
                .filter(each -> !each.isEmpty() && !each.equals("and"))
                .toList()) {
            all = all.and(id -> columns.stream().anyMatch(column -> has(column, id, word)));
        }
        return all;
    }

    private static boolean has(ShownColumn column, int id, String word) {
        if (column instanceof ShownColumn.Numbers numbers) {
            return numbers.unit() == Unit.NONE
                    && Character.isDigit(word.charAt(0))
                    && column.text(id).equals(word);
        }
        return column.text(id).toLowerCase(Locale.ROOT).contains(word);
    }

    private static IntPredicate compare(ShownColumn.Numbers column, String operator, String amount) {
        double bound = UnitText.parse(column.unit(), amount).orElse(Double.NaN);
        IntToDoubleFunction number = column.number();
        return switch (operator) {
            case "<" -> id -> number.applyAsDouble(id) < bound;
            case "<=" -> id -> number.applyAsDouble(id) <= bound;
            case ">" -> id -> number.applyAsDouble(id) > bound;
            case ">=" -> id -> number.applyAsDouble(id) >= bound;
            default -> id -> number.applyAsDouble(id) == bound;
        };
    }
}
