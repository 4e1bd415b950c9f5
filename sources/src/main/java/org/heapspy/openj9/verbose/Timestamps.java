package org.heapspy.openj9.verbose;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.heapspy.model.Readings;
import org.heapspy.reading.ClockChanges;
import org.jspecify.annotations.Nullable;

/** Turns a log's local timestamps into time since its first one. */
final class Timestamps {
    private static final DateTimeFormatter OF_JAVA_5 =
            DateTimeFormatter.ofPattern("[EEE ]MMM d HH:mm:ss yyyy", Locale.ENGLISH);

    private static final int LAST_YEAR = 9999;

    private static final Duration LONGEST_PAUSE_AT_CHANGE = Duration.ofMinutes(2);

    private @Nullable LocalDateTime last;
    private long micros;
    private long pauseMicros = Readings.UNKNOWN;

    /** The time of a stamp, which never decreases. A malformed stamp leaves the time unchanged. */
    long micros(String stamp) {
        parse(stamp).ifPresent(now -> moveTo(now, elapsedUntil(now)));
        return micros;
    }

    /** The time of a pause's start. Its interval comes from a monotonic clock, and so reveals changes of local time. */
    long startPause(Tags.Tag start) {
        parse(start.text("timestamp")).ifPresent(now -> {
            LocalDateTime previous = last;
            Duration steady = sincePause(start)
                    .map(interval -> interval.minus(micros - pauseMicros, ChronoUnit.MICROS))
                    .orElse(null);
            if (previous != null
                    && steady != null
                    && pauseMicros != Readings.UNKNOWN
                    && ClockChanges.agree(previous, now, steady)) {
                Duration shown = Duration.between(previous, now);
                moveTo(now, shown.minus(ClockChanges.nearestChange(shown.minus(steady))));
            } else {
                moveTo(now, elapsedUntil(now));
            }
            pauseMicros = micros;
        });
        return micros;
    }

    /** The time of a stamp within a pause, where a jump of about an hour is taken as a change of the clock. */
    long withinPause(String stamp) {
        parse(stamp).ifPresent(now -> moveTo(now, elapsedWithinPause(now)));
        return micros;
    }

    /** Like {@link #withinPause}, but does not advance the time. */
    long peekWithinPause(String stamp) {
        return micros
                + parse(stamp).map(now -> microsOf(elapsedWithinPause(now))).orElse(0L);
    }

    /** The time since the previous pause. Empty for J9 5.0, which counts from the last pause of the same kind. */
    static Optional<Duration> sincePause(Tags.Tag start) {
        return Optional.of(start.microsOfMillis("intervalms"))
                .filter(interval -> interval != Readings.UNKNOWN && start.name().equals("exclusive-start"))
                .map(interval -> Duration.of(interval, ChronoUnit.MICROS));
    }

    /** Uses only the first header's stamp. Rotated files repeat the header, with the VM's start time or their own. */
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

    /** The time of a stamp, without advancing the clock, since a concurrent thread may write its stamp out of order. */
    long peek(String stamp) {
        return micros + parse(stamp).map(now -> microsOf(shownUntil(now))).orElse(0L);
    }

    private void moveTo(LocalDateTime now, Duration elapsed) {
        micros += Math.max(0, microsOf(elapsed));
        last = now;
    }

    private Duration shownUntil(LocalDateTime now) {
        return last == null ? Duration.ZERO : Duration.between(last, now);
    }

    private Duration elapsedUntil(LocalDateTime now) {
        return last != null && ClockChanges.fellBack(last, now)
                ? shownUntil(now).plus(ClockChanges.HOUR)
                : shownUntil(now);
    }

    private Duration elapsedWithinPause(LocalDateTime now) {
        Duration shown = shownUntil(now);
        boolean changed = shown.abs().minus(ClockChanges.HOUR).abs().compareTo(LONGEST_PAUSE_AT_CHANGE) < 0;
        return changed ? shown.minus(ClockChanges.nearestChange(shown)) : shown;
    }

    private static long microsOf(Duration time) {
        return TimeUnit.MICROSECONDS.convert(time);
    }
}
