package org.heapspy.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.model.Counts;
import org.heapspy.model.Limits;
import org.heapspy.model.Readings;

/**
 * The fields of a JSON object. Each method throws {@link Fault} for a field of the wrong type, and takes null as absent.
 *
 * @param fields a value is a string, a boolean, a {@link BigDecimal}, one of these, a {@link LongBuffer} or a list
 */
record JsonFields(Map<String, Object> fields) {
    private static final int DEEPEST = 20;
    private static final BigDecimal LARGEST = BigDecimal.valueOf(1L << 62);
    private static final Pattern NEXT_IN_ARRAY = Pattern.compile("\\s*+,\\s*+\\{");
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(DEEPEST)
                    .maxStringLength(Limits.TEXT_BYTES)
                    .maxNumberLength(100)
                    .build())
            .build();

    /** Its message is the cause, in words that follow "Line 7". */
    static final class Fault extends RuntimeException {
        private static final long serialVersionUID = 1;

        Fault(String cause) {
            super(cause, null, false, false);
        }
    }

    /** The object that starts at a place in a line. Any text but a further object may follow it. */
    static JsonFields parse(String line, int start) {
        try (JsonParser in = JSON.createParser(line.substring(start))) {
            in.nextToken();
            JsonFields object = object(in);
            if (NEXT_IN_ARRAY
                    .matcher(line)
                    .region(start + (int) in.currentLocation().getCharOffset(), line.length())
                    .lookingAt()) {
                throw new Fault("is an array, where each object needs a line of its own, as from jq -c '.[]'");
            }
            return object;
        } catch (JsonEOFException e) {
            throw new Fault("is cut short");
        } catch (StreamConstraintsException e) {
            throw new Fault("is past a limit: " + DEEPEST + " levels, 1 MB in a string or 100 digits");
        } catch (JsonProcessingException e) {
            throw new Fault("is not JSON at column "
                    + (start + (e.getLocation() == null ? 1 : e.getLocation().getColumnNr())) + ": "
                    + e.getOriginalMessage().replaceFirst("(?s): enable .*| \\(for .*", ""));
        } catch (IOException | NumberFormatException e) {
            throw new Fault("has a number that cannot be read");
        }
    }

    boolean has(String name) {
        return fields.containsKey(name);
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

    /** A whole number that is not negative, or {@link Readings#UNKNOWN}. */
    long count(String name) {
        return scaled(name, 0);
    }

    /** Of a field in milliseconds, or {@link Readings#UNKNOWN}. */
    long micros(String name) {
        return scaled(name, 3);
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

    boolean hasTexts(String name) {
        return fields.get(name) instanceof List<?> list && list.get(0) instanceof String;
    }

    List<String> texts(String name, int most) {
        return listOf(name, String.class, "a list of strings", most);
    }

    List<JsonFields> objects(String name, int most) {
        return listOf(name, JsonFields.class, "a list of objects", most);
    }

    /** By its name in lower case, with hyphens. */
    static <E extends Enum<E>> E choice(String field, String word, Class<E> choices) {
        Function<E, String> name =
                choice -> choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
        return Stream.of(choices.getEnumConstants())
                .filter(choice -> name.apply(choice).equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() -> new Fault("has a \"" + field + "\" that is none of "
                        + Stream.of(choices.getEnumConstants()).map(name).collect(Collectors.joining(", "))));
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

    private static Fault wrong(String name, String wanted) {
        return new Fault("has a \"" + name + "\" that is not " + wanted);
    }

    private static int fitted(String name, long value) {
        if (value != (int) value) {
            throw new Fault("has " + value + " in \"" + name + "\", which does not fit 32 bits");
        }
        return (int) value;
    }

    private static long whole(BigDecimal number) {
        // As a double first, since an exact answer takes ages for an exponent of a billion.
        if (Math.abs(number.doubleValue()) > LARGEST.doubleValue() || number.doubleValue() % 1 != 0) {
            throw new Fault("has " + number + " where a whole number of up to 62 bits must be");
        }
        return number.doubleValue() == 0 ? 0 : number.longValue();
    }

    private static JsonFields object(JsonParser in) throws IOException {
        Map<String, Object> fields = new HashMap<>();
        for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
            if (in.nextToken() != JsonToken.VALUE_NULL) {
                fields.put(name, value(in));
            }
        }
        return new JsonFields(fields);
    }

    private static Object value(JsonParser in) throws IOException {
        return switch (in.currentToken()) {
            case START_OBJECT -> object(in);
            case START_ARRAY -> list(in);
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> in.getDecimalValue();
            case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
            case VALUE_STRING -> in.getText();
            default -> Optional.empty();
        };
    }

    /** Whole numbers stay primitive, since there may be millions. True and false count as 1 and 0. */
    private static Object list(JsonParser in) throws IOException {
        long[] numbers = new long[16];
        int count = 0;
        List<Object> others = new ArrayList<>();
        for (JsonToken next = in.nextToken(); next != JsonToken.END_ARRAY; next = in.nextToken()) {
            if (count + others.size() == Limits.TILES) {
                throw new Fault("has a list of more than " + Counts.text(Limits.TILES, "item"));
            } else if (next.isBoolean()
                    || next == JsonToken.VALUE_NUMBER_INT
                    || (next.isNumeric() && in.getDoubleValue() % 1 == 0)) {
                numbers = count < numbers.length ? numbers : Arrays.copyOf(numbers, 2 * count);
                numbers[count++] = number(in);
            } else {
                others.add(value(in));
            }
        }
        if (others.isEmpty()) {
            return LongBuffer.wrap(numbers, 0, count);
        }
        return count == 0 ? others : Optional.empty();
    }

    private static long number(JsonParser in) throws IOException {
        if (in.currentToken().isBoolean()) {
            return in.getBooleanValue() ? 1 : 0;
        }
        return in.currentToken() == JsonToken.VALUE_NUMBER_INT && in.getTextLength() < 19
                ? in.getLongValue()
                : whole(in.getDecimalValue());
    }
}
