package org.heapspy.window.table;

import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.text.NumberText;

/** What the numbers of a column count. Times are in microseconds. */
public enum Unit {
    /** An id or an index, which has no separators. */
    ID,
    COUNT,
    COUNT_CHANGE,
    BYTES,
    BYTES_CHANGE,
    DURATION,
    UPTIME;

    private static final Pattern AMOUNT = Pattern.compile("([-+]?\\d+(?:\\.\\d+)?) ?([a-z]*)");
    private static final Map<String, Double> BYTE_UNITS =
            Map.of("", 1.0, "b", 1.0, "k", 0x1p10, "kb", 0x1p10, "m", 0x1p20, "mb", 0x1p20, "g", 0x1p30, "gb", 0x1p30);

    String text(long number) {
        String plus = number > 0 ? "+" : "";
        return switch (this) {
            case ID -> Long.toString(number);
            case COUNT -> Counts.text(number);
            case COUNT_CHANGE -> plus + Counts.text(number);
            case BYTES -> Bytes.text(number);
            case BYTES_CHANGE -> plus + Bytes.text(number);
            case DURATION -> NumberText.briefDuration(number);
            case UPTIME -> NumberText.uptime(number);
        };
    }

    Number exact(long number) {
        if (this == DURATION || this == UPTIME) {
            return NumberText.millis(number);
        }
        return number;
    }

    /** What a saved column's name ends in, since its cells are bare numbers. */
    String suffix(String name) {
        return switch (this) {
            case ID, COUNT, COUNT_CHANGE -> "";
            case BYTES, BYTES_CHANGE -> name.toLowerCase(Locale.ROOT).endsWith("bytes") ? "" : " (bytes)";
            case DURATION, UPTIME -> " (ms)";
        };
    }

    /** Reads an amount as a user types it, in lower case. */
    OptionalDouble parse(String typed) {
        Matcher parts = AMOUNT.matcher(typed.replace(",", ""));
        Double scale = parts.matches() ? scales().get(parts.group(2)) : null;
        return scale == null ? OptionalDouble.empty() : OptionalDouble.of(Double.parseDouble(parts.group(1)) * scale);
    }

    private Map<String, Double> scales() {
        return switch (this) {
            case ID, COUNT, COUNT_CHANGE -> Map.of("", 1.0);
            case BYTES, BYTES_CHANGE -> BYTE_UNITS;
            case DURATION, UPTIME -> Map.of("", this == DURATION ? 1e3 : 1e6, "us", 1.0, "ms", 1e3, "s", 1e6);
        };
    }
}
