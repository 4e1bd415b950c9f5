package org.heapspy.window.table;

import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.table.Type;
import org.heapspy.table.Unit;

/** Formats a column's numbers for CSV, and parses the amounts in a filter. */
final class UnitText {
    private static final Pattern AMOUNT = Pattern.compile("([-+]?\\d+(?:\\.\\d+)?) ?([a-z]*)");
    private static final Map<String, Double> BYTE_UNITS =
            Map.of("", 1.0, "b", 1.0, "k", 0x1p10, "kb", 0x1p10, "m", 0x1p20, "mb", 0x1p20, "g", 0x1p30, "gb", 0x1p30);

    private UnitText() {}

    static Number exact(Unit unit, long number) {
        if (unit == Unit.DURATION || unit == Unit.UPTIME) {
            return Type.millis(number);
        }
        return number;
    }

    /** The unit to append to a column's name in CSV, since the cells are bare numbers. */
    static String suffix(Unit unit, String name) {
        return switch (unit) {
            case NONE, COUNT, COUNT_CHANGE -> "";
            case BYTES, BYTES_CHANGE -> name.toLowerCase(Locale.ROOT).endsWith("bytes") ? "" : " (bytes)";
            case DURATION, UPTIME -> " (ms)";
        };
    }

    /** Parses an amount such as "5ms" or "1.5k", which must be in lower case. */
    static OptionalDouble parse(Unit unit, String typed) {
        Matcher parts = AMOUNT.matcher(typed.replace(",", ""));
        Double scale = parts.matches() ? scales(unit).get(parts.group(2)) : null;
        if (scale == null) {
            return OptionalDouble.empty();
        }
        double amount = Double.parseDouble(parts.group(1)) * scale;
        // Bytes and microseconds are whole, but in floating point 1.005 * 1000 is not.
        return OptionalDouble.of(scale == 1 ? amount : Math.rint(amount));
    }

    private static Map<String, Double> scales(Unit unit) {
        return switch (unit) {
            case NONE, COUNT, COUNT_CHANGE -> Map.of("", 1.0);
            case BYTES, BYTES_CHANGE -> BYTE_UNITS;
            case DURATION, UPTIME ->
                Map.of("", unit == Unit.DURATION ? 1e3 : 1e6, "us", 1.0, "ms", 1e3, "s", 1e6, "min", 60e6, "h", 3600e6);
        };
    }
}
