package org.heapspy.window.table;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** A table's sort order. Rows with no value come last, and equal rows keep their order. */
public record RowOrder(String column, boolean descending) {
    public static final RowOrder GIVEN = new RowOrder("", false);

    public static RowOrder largestFirst(String column) {
        return new RowOrder(column, true);
    }

    /** The first click on a heading sorts by that column, the second reverses the order, and the third restores the original order. */
    RowOrder afterClickOn(ShownColumn clicked) {
        boolean first = clicked instanceof ShownColumn.Numbers;
        if (!clicked.name().equals(column)) {
            return new RowOrder(clicked.name(), first);
        }
        return descending == first ? new RowOrder(column, !first) : GIVEN;
    }

    int[] sort(int[] ids, List<ShownColumn> columns) {
        ShownColumn by = columns.stream()
                .filter(each -> each.name().equals(column))
                .findFirst()
                .orElse(null);
        if (by == null) {
            return ids;
        }
        IntToDoubleFunction number =
                by instanceof ShownColumn.Numbers numbers ? numbers.number() : ranksOfWords(by, ids);
        double[] keys = IntStream.of(ids)
                .mapToDouble(id -> descending ? -number.applyAsDouble(id) : number.applyAsDouble(id))
                .toArray();
        double[] sorted = keys.clone();
        Arrays.sort(sorted);
        // Pack each row's rank above its index, so that a primitive sort is enough and is stable.
        return IntStream.range(0, ids.length)
                .mapToLong(at -> (long) Arrays.binarySearch(sorted, keys[at]) << Integer.SIZE | at)
                .sorted()
                .mapToInt(key -> ids[(int) key])
                .toArray();
    }

    private static IntToDoubleFunction ranksOfWords(ShownColumn by, int[] ids) {
        String[] words = IntStream.of(ids)
                .mapToObj(by::text)
                .distinct()
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .toArray(String[]::new);
        return id -> by.text(id).isEmpty()
                ? Double.NaN
                : Arrays.binarySearch(words, by.text(id), String.CASE_INSENSITIVE_ORDER);
    }
}
