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

/** A column as the window shows it. Its functions take a row's id, and any thread may call them. */
public sealed interface ShownColumn {
    String name();

    /** What a cell shows. */
    String text(int id);

    /** What is copied and saved, or null where it is unknown. */
    @Nullable
    Object exact(int id);

    default String savedName() {
        return name();
    }

    /** All the columns of a table, for the rows that ids stand for. */
    static <R> List<ShownColumn> of(Table<R> table, IntFunction<R> rows) {
        return table.columns().stream().map(column -> of(column, rows)).toList();
    }

    /** An id that stands for no row has an empty cell. */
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

    /** With other words for its values than scripts see. */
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

    /** For rows that are kept as columns, which an id reads directly. */
    static Numbers numbers(Column<?, Long> column, IntToLongFunction number) {
        return numbers(column.title(), column.type().unit(), number);
    }

    /** For a number that is {@link Readings#UNKNOWN} where the source does not say. */
    static Numbers numbers(String name, Unit unit, IntToLongFunction number) {
        return new Numbers(name, unit, id -> {
            long value = number.applyAsLong(id);
            return value == Readings.UNKNOWN ? Double.NaN : (double) value;
        });
    }

    /** {@code indent} is in steps, and {@code meaning} gives the colour of a dot before the words. */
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

    /** Words that may be the watched program's values. They take the room that is left, and {@code saved} is what a copied table has. */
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

    /** {@code number} is for sorting, and is NaN where it is unknown. {@code cell} is the number itself: only a {@code Long} is in the unit. */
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
