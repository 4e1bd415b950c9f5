package org.heapspy.openj9.verbose;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Turns a log's local timestamps into time since its first one. */
final class Stamps {
    private static final DateTimeFormatter OF_JAVA_5 =
            DateTimeFormatter.ofPattern("[EEE ]MMM d HH:mm:ss yyyy", Locale.ENGLISH);

    private @Nullable LocalDateTime last;
    private long micros;

    /** A clock that is set back, as in autumn, loses one interval and no more. A malformed stamp takes no time. */
    long micros(String stamp) {
        try {
            LocalDateTime now = stamp.matches("\\d.*")
                    ? LocalDateTime.parse(stamp.replace(',', '.'))
                    : LocalDateTime.parse(stamp.replace("  ", " "), OF_JAVA_5);
            micros += last == null ? 0 : Math.max(0, ChronoUnit.MICROS.between(last, now));
            last = now;
            return micros;
        } catch (DateTimeException | ArithmeticException malformed) {
            return micros;
        }
    }
}
