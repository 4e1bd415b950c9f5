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
 */
public record Rows(
        List<ShownColumn> columns, Supplier<IntStream> ids, Children children, String whenEmpty, String note) {
    /** No row has this id. */
    public static final int NONE = Integer.MIN_VALUE;

    /** The rows into which a row opens. */
    public interface Children {
        Children NONE = id -> IntStream.empty();

        IntStream of(int id);

        default boolean any(int id) {
            return of(id).findAny().isPresent();
        }
    }

    public static Rows of(List<ShownColumn> columns, Supplier<IntStream> ids, String whenEmpty) {
        return new Rows(columns, ids, Children.NONE, whenEmpty, "");
    }

    public Rows opening(Children into) {
        return new Rows(columns, ids, into, whenEmpty, note);
    }

    public Rows noting(String text) {
        return new Rows(columns, ids, children, whenEmpty, text);
    }

    /** Leaves out the columns that the source has nothing for. */
    public Rows withoutBlankColumns() {
        return new Rows(
                columns.stream()
                        .filter(column -> ids.get().anyMatch(id -> hasValue(column, id)))
                        .toList(),
                ids,
                children,
                whenEmpty,
                note);
    }

    private static boolean hasValue(ShownColumn column, int id) {
        return column instanceof ShownColumn.Numbers numbers
                ? !Double.isNaN(numbers.number().applyAsDouble(id))
                : !column.text(id).isEmpty();
    }
}
