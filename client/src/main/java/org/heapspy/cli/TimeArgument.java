package org.heapspy.cli;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** Reads a length of time, such as 500ms or 10min. */
final class TimeArgument implements CommandLine.ITypeConverter<Duration> {
    private static final Pattern FORM = Pattern.compile("(\\d{1,6}(?:[.,]\\d{1,3})?) ?(ms|s|min|m|h)");
    private static final Map<String, Long> MILLIS =
            Map.of("ms", 1L, "s", 1000L, "min", 60_000L, "m", 60_000L, "h", 3_600_000L);

    @Override
    public Duration convert(String text) {
        Matcher found = FORM.matcher(text);
        long millis = found.matches()
                ? Math.round(Double.parseDouble(found.group(1).replace(',', '.'))
                        * requireNonNull(MILLIS.get(found.group(2))))
                : 0;
        if (millis == 0) {
            throw new CommandLine.TypeConversionException("'" + text
                    + "' is not a valid time. Give a positive number and a unit, such as 500ms, 20s, 10min or 1h");
        }
        return Duration.ofMillis(millis);
    }
}
