package org.heapspy.table;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * The type of a column. A <i>value</i> is the model's representation, and a <i>cell</i> is its form for output.
 *
 * @param isList whether a cell is a list of this kind
 * @param choices all possible values, if the type is an enum
 * @param fields the nested columns, if a cell is itself a row
 */
public record Type<V>(
        Kind kind,
        boolean isList,
        Unit unit,
        List<V> choices,
        List<? extends Column<?, ?>> fields,
        Function<V, Object> toCell) {
    /** What a cell is. */
    public enum Kind {
        BOOLEAN,
        /** A {@link Long}. */
        INTEGER,
        /** A {@link Double}. */
        REAL,
        /** A {@link BigDecimal} with at most three decimals. */
        MILLISECONDS,
        TEXT,
        /** A string such as 2026-01-31T12:00:00.000Z. */
        TIMESTAMP,
        /** The {@link Table#cells} of a row of another table. */
        ROW
    }

    private static final DateTimeFormatter UTC = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    public static final Type<Boolean> FLAG = of(Kind.BOOLEAN, Unit.NONE, flag -> flag);
    public static final Type<String> TEXT = of(Kind.TEXT, Unit.NONE, text -> text);
    public static final Type<Double> REAL = of(Kind.REAL, Unit.NONE, number -> number);

    public static final Type<Long> ID = integer(Unit.NONE);
    public static final Type<Long> COUNT = integer(Unit.COUNT);
    public static final Type<Long> BYTES = integer(Unit.BYTES);
    public static final Type<Long> DURATION = of(Kind.MILLISECONDS, Unit.DURATION, Type::millis);
    public static final Type<Long> UPTIME = of(Kind.MILLISECONDS, Unit.UPTIME, Type::millis);
    public static final Type<Long> ADDRESS = of(Kind.TEXT, Unit.NONE, address -> "0x" + Long.toHexString(address));

    /** A value is in milliseconds since 1970. */
    public static final Type<Long> CLOCK =
            of(Kind.TIMESTAMP, Unit.NONE, millis -> UTC.format(Instant.ofEpochMilli(millis)));

    /** A type whose values are already cells, of any kind. The unit applies to those that are integers. */
    public static Type<Object> cell(Unit unit) {
        return of(Kind.TEXT, unit, cell -> cell);
    }

    public static Type<Long> integer(Unit unit) {
        return of(Kind.INTEGER, unit, number -> number);
    }

    public static <E extends Enum<E>> Type<E> choice(Class<E> choices) {
        List<E> all = List.of(choices.getEnumConstants());
        List<String> words = all.stream().map(Type::wordFor).toList();
        return new Type<>(Kind.TEXT, false, Unit.NONE, all, List.of(), choice -> words.get(choice.ordinal()));
    }

    public static <R> Type<R> rowOf(Table<R> table) {
        return new Type<>(Kind.ROW, false, Unit.NONE, List.of(), table.columns(), table::cells);
    }

    public Type<List<V>> list() {
        return new Type<>(kind, true, unit, List.of(), fields, items -> {
            List<Object> cells = new ArrayList<>(items.size());
            items.forEach(item -> cells.add(toCell.apply(item)));
            return cells;
        });
    }

    public String text(V value) {
        return toCell.apply(value).toString();
    }

    /** The output form of each choice. */
    public List<String> words() {
        return choices.stream().map(this::text).toList();
    }

    /** An enum constant's name as scripts see it: lower case, with hyphens. */
    public static String wordFor(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Converts microseconds to milliseconds, without trailing zeros. */
    public static BigDecimal millis(long micros) {
        long digits = micros;
        int decimals = 3;
        for (; decimals > 0 && digits % 10 == 0; decimals--) {
            digits /= 10;
        }
        return BigDecimal.valueOf(digits, decimals);
    }

    private static <V> Type<V> of(Kind kind, Unit unit, Function<V, Object> toCell) {
        return new Type<>(kind, false, unit, List.of(), List.of(), toCell);
    }
}
