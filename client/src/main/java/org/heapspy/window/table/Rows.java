package org.heapspy.window.table;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * What a table is to show. A row is an id that its columns understand, so there is no object for a row.
 *
 * @param ids in the order that they have until the user sorts them
 * @param whenEmpty what to do to get rows
 * @param note shown under the table
 * @param isFiltered whether the ids are already those that the filter asks for
 * @param pinned a row that stands above the others whatever the order and the filter, or {@link #NONE}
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

    /** The rows into which a row opens. */
    public interface Children {
        Children NONE = id -> IntStream.empty();

        IntStream of(int id);

        default boolean any(int id) {
            return of(id).findAny().isPresent();
        }

        default boolean startsOpen(int id) {
            return false;
        }

        /** Whether its children take its place once it is opened. */
        default boolean standsForMore(int id) {
            return false;
        }

        /** Whether they stay in their order when the table is sorted. */
        default boolean keepOrder() {
            return false;
        }
    }

    public static Rows of(List<ShownColumn> columns, Supplier<IntStream> ids, String whenEmpty) {
        return new Rows(columns, ids, Children.NONE, whenEmpty, "", false, NONE);
    }

    public Rows opening(Children into) {
        return new Rows(columns, ids, into, whenEmpty, note, isFiltered, pinned);
    }

    public Rows noting(String text) {
        return new Rows(columns, ids, children, whenEmpty, text, isFiltered, pinned);
    }

    public Rows filtered(boolean already) {
        return new Rows(columns, ids, children, whenEmpty, note, already, pinned);
    }

    public Rows under(int first) {
        return new Rows(columns, ids, children, whenEmpty, note, isFiltered, first);
    }

    /** Leaves out the columns that the source has nothing for. */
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
