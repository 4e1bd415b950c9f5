package org.heapspy.window.table;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The contents of a table. A row is only an int id, from which the columns compute their cells.
 *
 * @param ids the top-level rows, in their order before any sorting
 * @param whenEmpty the message for an empty table, which says how to get rows
 * @param note the text under the table
 * @param isFiltered whether the filter has already been applied to the ids
 * @param pinned a row that stays at the top regardless of sorting and filtering, or {@link #NONE}
 */
public record Rows(
        List<ShownColumn> columns,
        Supplier<IntStream> ids,
        Children children,
        String whenEmpty,
        String note,
        boolean isFiltered,
        int pinned) {
    /** No row has this id. */
    public static final int NONE = Integer.MIN_VALUE;

    /** The child rows of a table that is a tree. */
    public interface Children {
        Children NONE = id -> IntStream.empty();

        IntStream of(int id);

        default boolean any(int id) {
            return of(id).findAny().isPresent();
        }

        default boolean startsOpen(int id) {
            return false;
        }

        /** Whether the row is a "more…" placeholder, which is replaced by its children when opened. */
        default boolean standsForMore(int id) {
            return false;
        }

        /** Whether child rows keep their order when the table is sorted. */
        default boolean keepOrder() {
            return false;
        }
    }

    public static Rows of(List<ShownColumn> columns, Supplier<IntStream> ids, String whenEmpty) {
        return new Rows(columns, ids, Children.NONE, whenEmpty, "", false, NONE);
    }

    /** Rows whose ids count from 0. */
    public static Rows of(List<ShownColumn> columns, int count, String whenEmpty) {
        return of(columns, () -> IntStream.range(0, count), whenEmpty);
    }

    public static Rows empty(String why) {
        return of(List.of(), 0, why);
    }

    public Rows withChildren(Children into) {
        return new Rows(columns, ids, into, whenEmpty, note, isFiltered, pinned);
    }

    public Rows withNote(String text) {
        return new Rows(columns, ids, children, whenEmpty, text, isFiltered, pinned);
    }

    public Rows alreadyFiltered() {
        return new Rows(columns, ids, children, whenEmpty, note, true, pinned);
    }

    public Rows withPinned(int first) {
        return new Rows(columns, ids, children, whenEmpty, note, isFiltered, first);
    }

    /** Drops the columns that have no value in any row. */
    public Rows withoutBlankColumns() {
        return new Rows(
                columns.stream()
                        .filter(column -> column instanceof ShownColumn.Values
                                || ids.get().anyMatch(id -> hasValue(column, id)))
                        .toList(),
                ids,
                children,
                whenEmpty,
                note,
                isFiltered,
                pinned);
    }

    private static boolean hasValue(ShownColumn column, int id) {
        return column instanceof ShownColumn.Numbers numbers
                ? !Double.isNaN(numbers.number().applyAsDouble(id))
                : !column.text(id).isEmpty();
    }
}
