package org.heapspy.openj9.verbose;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns a log's local timestamps into time since its first one. */
final class Timestamps {
    private static final DateTimeFormatter OF_JAVA_5 =
            DateTimeFormatter.ofPattern("[EEE ]MMM d HH:mm:ss yyyy", Locale.ENGLISH);

    private static final int LAST_YEAR = 9999;

    private @Nullable LocalDateTime last;
    private long micros;

    /** A clock that is set back, as in autumn, loses one interval and no more. A malformed stamp takes no time. */
    long micros(String stamp) {
        parse(stamp).ifPresent(now -> {
            micros += last == null ? 0 : Math.max(0, ChronoUnit.MICROS.between(last, now));
            last = now;
        });
        return micros;
    }

    /** Each file of a rotated log repeats the header, with the VM's start or with its own. */
    void header(String stamp) {
        if (last == null) {
            micros(stamp);
        }
    }

    static Optional<LocalDateTime> parse(String stamp) {
        try {
            LocalDateTime time = stamp.matches("\\d.*")
                    ? LocalDateTime.parse(stamp.replace(',', '.'))
                    : LocalDateTime.parse(stamp.replace("  ", " "), OF_JAVA_5);
            return Optional.of(time).filter(sound -> sound.getYear() > 0 && sound.getYear() <= LAST_YEAR);
        } catch (DateTimeException malformed) {
            return Optional.empty();
        }
    }

    /** Leaves the clock as it is, since a concurrent thread may write its stamp out of order. */
    long peek(String stamp) {
        LocalDateTime previous = last;
        return previous == null
                ? micros
                : micros
                        + parse(stamp)
                                .map(now -> ChronoUnit.MICROS.between(previous, now))
                                .orElse(0L);
    }
}
