package org.heapspy.json;

import java.math.BigDecimal;
import java.nio.LongBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.heapspy.model.Counts;
import org.heapspy.model.Readings;
import org.heapspy.table.Column;
import org.heapspy.table.Type;

/**
 * The fields of a JSON object. Each method throws {@link Fault} for a field of the wrong type, and takes null as
 * absent.
 *
 * @param fields each value is a string, a boolean, a {@link BigDecimal}, a nested {@code JsonFields}, a
 *     {@link LongBuffer} or a list
 */
record JsonFields(Map<String, Object> fields) {

    private static final BigDecimal LARGEST = BigDecimal.valueOf(1L << 62);

    /** The message completes a sentence that starts like "Line 7". */
    static final class Fault extends RuntimeException {
        private static final long serialVersionUID = 1;

        Fault(String cause) {
            super(cause, null, false, false);
        }
    }

    /** Rejects a field such as "root" in place of "roots", whose data would otherwise be skipped as unknown. */
    void refuseSingularOf(String plural) {
        String singular = plural.substring(0, plural.length() - 1);
        if (has(singular) && !has(plural)) {
            throw new Fault("has \"" + singular + "\" in place of \"" + plural + "\"");
        }
    }

    boolean has(String name) {
        return fields.containsKey(name);
    }

    boolean has(Column<?, ?> column) {
        return has(column.name());
    }

    /** A non-negative number in the model's units, or {@link Readings#UNKNOWN} if the field is absent. */
    long number(Column<?, Long> column) {
        return switch (column.type().kind()) {
            case MILLISECONDS -> scaled(column.name(), 3);
            case TIMESTAMP ->
                text(column.name())
                        .map(time -> epochMillis(column.name(), time))
                        .orElse(Readings.UNKNOWN);
            default -> scaled(column.name(), 0);
        };
    }

    Optional<String> text(Column<?, String> column) {
        return text(column.name());
    }

    <E> Optional<E> choice(Column<?, E> column) {
        return text(column.name()).map(word -> choice(column.name(), word, column.type()));
    }

    Optional<String> text(String name) {
        return typed(name, String.class, "a string");
    }

    Optional<JsonFields> object(String name) {
        return typed(name, JsonFields.class, "an object");
    }

    boolean isTrue(String name) {
        return typed(name, Boolean.class, "true or false").orElse(false);
    }

    Optional<Integer> integer(String name) {
        return typed(name, BigDecimal.class, "a number").map(number -> fitted(name, whole(number)));
    }

    Optional<long[]> longs(String name) {
        return typed(name, LongBuffer.class, "a list of whole numbers")
                .map(list -> Arrays.copyOf(list.array(), list.limit()));
    }

    Optional<int[]> ints(String name) {
        return typed(name, LongBuffer.class, "a list of whole numbers")
                .map(list -> Arrays.stream(list.array(), 0, list.limit())
                        .mapToInt(value -> fitted(name, value))
                        .toArray());
    }

    /** The field's value, clamped to the range of an int. */
    Optional<Integer> capped(String name) {
        return typed(name, BigDecimal.class, "a number").map(number -> capped(whole(number)));
    }

    static int capped(long value) {
        return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, value));
    }

    boolean isFalse(String name) {
        return !typed(name, Boolean.class, "true or false").orElse(true);
    }

    boolean hasTexts(String name) {
        return fields.get(name) instanceof List<?> list && list.get(0) instanceof String;
    }

    List<String> texts(String name, int most) {
        return listOf(name, String.class, "a list of strings", most);
    }

    List<JsonFields> objects(String name, int most) {
        return listOf(name, JsonFields.class, "a list of objects", most);
    }

    static <E> E choice(String field, String word, Type<E> type) {
        return type.choices().stream()
                .filter(choice -> word.equalsIgnoreCase(type.text(choice)))
                .findFirst()
                .orElseThrow(
                        () -> new Fault("has a \"" + field + "\" that is none of " + String.join(", ", type.words())));
    }

    private static long epochMillis(String name, String text) {
        try {
            return Math.max(0, Instant.parse(text).toEpochMilli());
        } catch (DateTimeException | ArithmeticException e) {
            throw new Fault("has an \"" + name + "\" that is not a time such as 2026-01-31T12:00:00Z");
        }
    }

    private <T> List<T> listOf(String name, Class<T> type, String wanted, int most) {
        Object value = fields.get(name);
        if (value == null || (value instanceof LongBuffer numbers && numbers.limit() == 0)) {
            return List.of();
        } else if (!(value instanceof List<?> list) || !list.stream().allMatch(type::isInstance)) {
            throw wrong(name, wanted);
        } else if (list.size() > most) {
            throw new Fault("has more than " + Counts.text(most) + " \"" + name + "\"");
        } else {
            return list.stream().map(type::cast).toList();
        }
    }

    private long scaled(String name, int decimals) {
        BigDecimal number = typed(name, BigDecimal.class, "a number").orElse(null);
        if (number == null) {
            return Readings.UNKNOWN;
        } else if (number.signum() < 0 || number.compareTo(LARGEST.movePointLeft(decimals + 3)) > 0) {
            throw wrong(name, "from 0 to " + LARGEST.movePointLeft(decimals + 3).longValue());
        }
        return decimals == 0 ? whole(number) : Math.round(number.doubleValue() * Math.pow(10, decimals));
    }

    private <T> Optional<T> typed(String name, Class<T> type, String wanted) {
        Object value = fields.get(name);
        if (value != null && !type.isInstance(value)) {
            throw wrong(name, wanted);
        }
        return Optional.ofNullable(type.cast(value));
    }

    static Fault wrong(String name, String wanted) {
        return new Fault("has " + (name.matches("[aeio].*") ? "an" : "a") + " \"" + name + "\" that is not " + wanted);
    }

    private static int fitted(String name, long value) {
        if (value != (int) value) {
            throw new Fault("has " + value + " in \"" + name + "\", which does not fit 32 bits");
        }
        return (int) value;
    }

    /** Converts to a long, clamping values beyond 62 bits so that sums do not overflow. */
    static long whole(BigDecimal number) {
        // Check the range as a double first, since exact arithmetic is very slow for a huge exponent.
        if (Math.abs(number.doubleValue()) > 0x1p64 || number.doubleValue() % 1 != 0) {
            throw new Fault("has " + number + " where a whole number of up to 64 bits must be");
        } else if (number.abs().compareTo(LARGEST) > 0) {
            return number.signum() * LARGEST.longValue();
        }
        return number.doubleValue() == 0 ? 0 : number.longValue();
    }
}
