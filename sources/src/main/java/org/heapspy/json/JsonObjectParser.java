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
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.heapspy.json.JsonFields.Fault;
import org.heapspy.model.Counts;
import org.heapspy.model.Limits;
import org.jspecify.annotations.Nullable;

/** Parses one object of a line, within the limits on JSON. */
final class JsonObjectParser {
    private static final int DEEPEST = 20;
    private static final Pattern NEXT_IN_ARRAY = Pattern.compile("\\s*+,\\s*+\\{");
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(DEEPEST)
                    .maxStringLength(Limits.TEXT_BYTES)
                    .maxNumberLength(100)
                    .build())
            .build();

    private JsonObjectParser() {}

    /**
     * Parses the object at {@code start}, which any text except another object may follow. Object lists and roots go to
     * {@code heap}.
     */
    static JsonFields parse(String line, int start, JsonHeap heap) {
        try (JsonParser in = JSON.createParser(line.substring(start))) {
            in.nextToken();
            JsonFields object = object(in, heap);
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

    private static JsonFields object(JsonParser in, @Nullable JsonHeap heap) throws IOException {
        Map<String, Object> fields = new HashMap<>();
        for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
            if (in.nextToken() != JsonToken.VALUE_NULL && (heap == null || !heap.read(name, in))) {
                fields.put(name, value(in));
            }
        }
        return new JsonFields(fields);
    }

    private static Object value(JsonParser in) throws IOException {
        return switch (in.currentToken()) {
            case START_OBJECT -> object(in, null);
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
                : JsonFields.whole(in.getDecimalValue());
    }
}
