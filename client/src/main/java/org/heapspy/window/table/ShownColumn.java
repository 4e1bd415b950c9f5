package org.heapspy.window.table;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import org.heapspy.model.Readings;
import org.heapspy.paint.Meaning;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.heapspy.table.Type;
import org.heapspy.table.Unit;
import org.heapspy.text.CellText;
import org.jspecify.annotations.Nullable;

/** A column of a table in the window. Its functions take a row's id, and may be called on any thread. */
public sealed interface ShownColumn {
    String name();

    /** The text in a cell, which may be rounded. */
    String text(int id);

    /** The value that is copied and saved, or null if it is unknown. */
    @Nullable
    Object exact(int id);

    default String savedName() {
        return name();
    }

    /** All the columns of a table. {@code rows} maps an id to its row. */
    static <R> List<ShownColumn> of(Table<R> table, IntFunction<R> rows) {
        return table.columns().stream().map(column -> of(column, rows)).toList();
    }

    /** The cell is empty where {@code rows} gives null. */
    static <R, V> ShownColumn of(Column<R, V> column, IntFunction<? extends @Nullable R> rows) {
        Type<V> type = column.type();
        if (type.isList() || (type.kind() != Type.Kind.INTEGER && type.kind() != Type.Kind.MILLISECONDS)) {
            return words(column, rows, type::text);
        }
        return new Numbers(
                column.title(),
                type.unit(),
                id -> valueOf(column, rows.apply(id)) instanceof Long number ? number.doubleValue() : Double.NaN);
    }

    /** A column whose values are worded by {@code text}, instead of as in exports. */
    static <R, V> Words words(Column<R, V> column, IntFunction<? extends @Nullable R> rows, Function<V, String> text) {
        return words(column.title(), id -> {
            V value = valueOf(column, rows.apply(id));
            return value == null ? "" : text.apply(value);
        });
    }

    private static <R, V> @Nullable V valueOf(Column<R, V> column, @Nullable R row) {
        return row == null ? null : column.value(row);
    }

    static Words words(String name, IntFunction<String> words) {
        return new Words(name, words, id -> 0, id -> null);
    }

    /** A column that reads its numbers directly by id, with no row object. */
    static Numbers numbers(Column<?, Long> column, IntToLongFunction number) {
        return numbers(column.title(), column.type().unit(), number);
    }

    /** {@code number} gives {@link Readings#UNKNOWN} for an empty cell. */
    static Numbers numbers(String name, Unit unit, IntToLongFunction number) {
        return new Numbers(name, unit, id -> {
            long value = number.applyAsLong(id);
            return value == Readings.UNKNOWN ? Double.NaN : (double) value;
        });
    }

    /** A text column. {@code indent} is in levels, and {@code meaning} gives the colour of a dot before the text. */
    record Words(
            String name, IntFunction<String> words, IntUnaryOperator indent, IntFunction<@Nullable Meaning> meaning)
            implements ShownColumn {
        public Words indented(IntUnaryOperator steps) {
            return new Words(name, words, steps, meaning);
        }

        public Words coloured(IntFunction<@Nullable Meaning> by) {
            return new Words(name, words, indent, by);
        }

        @Override
        public String text(int id) {
            return words.apply(id);
        }

        @Override
        public Object exact(int id) {
            return words.apply(id);
        }
    }

    /** A column that may contain the watched program's values. It takes the remaining width. Copies and files get {@code saved}. */
    record Values(String name, IntFunction<String> words, IntFunction<String> saved) implements ShownColumn {
        @Override
        public String text(int id) {
            return words.apply(id);
        }

        @Override
        public Object exact(int id) {
            return saved.apply(id);
        }
    }

    /**
     * A numeric column. {@code number} is the sort key, or NaN if unknown. {@code cell} is the exact value, and is
     * formatted in the unit only if it is a {@code Long}.
     */
    record Numbers(String name, Unit unit, IntToDoubleFunction number, IntFunction<@Nullable Object> cell)
            implements ShownColumn {
        /** For whole numbers. */
        public Numbers(String name, Unit unit, IntToDoubleFunction number) {
            this(
                    name,
                    unit,
                    number,
                    id -> Double.isNaN(number.applyAsDouble(id)) ? null : (Object) (long) number.applyAsDouble(id));
        }

        @Override
        public String text(int id) {
            Object value = cell.apply(id);
            return value instanceof Long whole ? CellText.of(unit, whole) : CellText.of(value);
        }

        @Override
        public @Nullable Object exact(int id) {
            Object value = cell.apply(id);
            return value instanceof Long whole ? UnitText.exact(unit, whole) : value;
        }

        @Override
        public String savedName() {
            return name + UnitText.suffix(unit, name);
        }
    }
}
