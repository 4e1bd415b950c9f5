package org.heapspy.table;

import java.util.List;
import java.util.function.ToLongFunction;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/**
 * One column of a table whose rows are of type {@code R}. An unknown value is null.
 *
 * @param name the stable name that scripts rely on
 * @param title the heading shown to users
 * @param holdsUserValues whether it can hold the values of the watched program's objects
 */
public record Column<R, V>(String name, String title, Type<V> type, boolean holdsUserValues, Accessor<R, V> accessor) {
    /** Gets a row's value. It may be called from any thread. */
    public interface Accessor<R, V> {
        @Nullable
        V of(R row);
    }

    public static <R, V> Column<R, V> of(String name, String title, Type<V> type, Accessor<R, V> accessor) {
        return new Column<>(name, title, type, false, accessor);
    }

    public static <R> Column<R, String> text(String name, String title, Accessor<R, String> text) {
        return of(name, title, Type.TEXT, text);
    }

    /** For a number that is {@link Readings#UNKNOWN} where the source does not say. */
    public static <R> Column<R, Long> number(String name, String title, Type<Long> type, ToLongFunction<R> number) {
        return of(name, title, type, row -> {
            long value = number.applyAsLong(row);
            return value == Readings.UNKNOWN ? null : value;
        });
    }

    /** For a text that is empty where the source does not say. */
    public static <R> Column<R, String> textUnlessEmpty(String name, String title, Accessor<R, String> text) {
        return text(name, title, text).map(value -> value.isEmpty() ? null : value);
    }

    /** For a list that is empty where the source does not say. */
    public static <R, V> Column<R, List<V>> listUnlessEmpty(
            String name, String title, Type<V> item, Accessor<R, List<V>> list) {
        return of(name, title, item.list(), list).map(items -> items.isEmpty() ? null : items);
    }

    public Column<R, V> withUserValues() {
        return new Column<>(name, title, type, true, accessor);
    }

    Column<R, V> revealed() {
        return new Column<>(name, title, type, false, accessor);
    }

    public Column<R, V> titled(String other) {
        return new Column<>(name, other, type, holdsUserValues, accessor);
    }

    /** The same column with another accessor, for rows of another type such as totals. */
    public <S> Column<S, V> reading(Accessor<S, V> other) {
        return new Column<>(name, title, type, holdsUserValues, other);
    }

    /** The same column for rows that contain an {@code R}, which {@code part} extracts and which may be null. */
    public <S> Column<S, V> from(Accessor<S, ? extends R> part) {
        return reading(row -> {
            R own = part.of(row);
            return own == null ? null : value(own);
        });
    }

    /** Applies {@code change} to each known value. A null result makes the value unknown. */
    public Column<R, V> map(Accessor<V, V> change) {
        return reading(row -> {
            V value = value(row);
            return value == null ? null : change.of(value);
        });
    }

    public @Nullable V value(R row) {
        return accessor.of(row);
    }

    /** The value converted for output. */
    public @Nullable Object cell(R row) {
        V value = value(row);
        return value == null ? null : type.toCell().apply(value);
    }
}
