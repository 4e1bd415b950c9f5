package org.heapspy.table;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The columns of a table, in the order in which they are written. Scripts rely on that, so a new column goes last. */
public record Table<R>(List<Column<R, ?>> columns) {
    public <S> Table<S> from(Column.Accessor<S, ? extends R> part) {
        return new Table<>(
                columns.stream().<Column<S, ?>>map(column -> column.from(part)).toList());
    }

    public Table<R> plus(List<Column<R, ?>> more) {
        return new Table<>(Stream.concat(columns.stream(), more.stream()).toList());
    }

    public Table<R> without(Predicate<Column<R, ?>> unwanted) {
        return new Table<>(columns.stream().filter(unwanted.negate()).toList());
    }

    /** The same table with no column marked as holding user values, so that all columns are written. */
    public Table<R> revealed() {
        return new Table<>(columns.stream().<Column<R, ?>>map(Column::revealed).toList());
    }

    public List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    /** A row's known cells, keyed by column name, in column order. */
    public Map<String, Object> cells(R row) {
        Map<String, Object> cells = new LinkedHashMap<>();
        for (Column<R, ?> column : columns) {
            Object cell = column.cell(row);
            if (cell != null) {
                cells.put(column.name(), cell);
            }
        }
        return cells;
    }
}
