package org.heapspy.json;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.OptionalLong;

/** An address as programs print it: in hex after {@code 0x}, or as a number. Null, and C's {@code (nil)}, are 0. */
final class JsonAddress {
    private static final int MOST_HEX_DIGITS = 16;

    private JsonAddress() {}

    static long read(JsonParser in, String field) throws IOException {
        return switch (in.currentToken()) {
            case VALUE_NULL -> 0;
            case VALUE_STRING -> of(in.getText(), field);
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> of(in.getDecimalValue(), field);
            default -> throw refusal(field);
        };
    }

    static OptionalLong in(JsonFields fields, String field) {
        Object value = fields.fields().get(field);
        if (value instanceof BigDecimal number) {
            return OptionalLong.of(of(number, field));
        }
        return fields.text(field).stream().mapToLong(text -> of(text, field)).findFirst();
    }

    private static long of(String text, String field) {
        if (text.equals("(nil)") || text.equals("0")) {
            return 0;
        } else if (text.length() < 3
                || text.length() > 2 + MOST_HEX_DIGITS
                || !text.regionMatches(true, 0, "0x", 0, 2)) {
            throw refusal(field);
        }
        try {
            return HexFormat.fromHexDigitsToLong(text, 2, text.length());
        } catch (IllegalArgumentException e) {
            throw refusal(field);
        }
    }

    private static long of(BigDecimal number, String field) {
        // Check the range as a double first, since exact arithmetic is very slow for a huge exponent.
        double near = number.doubleValue();
        if (near < -0x1p63 || near > 0x1p64 || near % 1 != 0) {
            throw refusal(field);
        }
        return near == 0 ? 0 : number.longValue();
    }

    private static JsonFields.Fault refusal(String field) {
        return JsonFields.wrong(field, "an address, such as \"0x1020\", 4128 or null");
    }
}
