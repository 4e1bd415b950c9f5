package org.heapspy.hotspot.log;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.model.Readings;
import org.heapspy.reading.LogExtent;
import org.jspecify.annotations.Nullable;

/** Reads the time from the decorators of one JVM's lines, whichever they are. */
public final class LogClock {
    private static final Pattern DECORATOR = Pattern.compile(
            "\\[ *(?:(\\d{1,9})[.,](\\d{1,9})s|(\\d{1,15})ms|(\\d{1,18})ns|(\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d[.,]\\d{3}[-+]\\d{4})) *]");
    private static final DateTimeFormatter WALL =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSZ", Locale.ROOT);
    /** As milliseconds, this is three years of uptime, or the year 1973. */
    private static final long EARLIEST_DATE = 100_000_000_000L;

    private static final long SECOND = 1_000_000;

    /** By the number of decimals. */
    private static final long[] MICROS_PER_UNIT = {SECOND, 100_000, 10_000, 1000, 100, 10, 1};

    private static final int LONGEST_DECORATORS = 400;

    private long wallOrigin = -1;
    private long nanosOrigin;

    private long latest;

    private long latestWall = -1;

    private boolean ticking;

    private @Nullable Instant started;

    /** The clocks of one line in microseconds, each -1 if it is absent. {@code nanos} may count from anywhere. */
    public record Stamp(long uptime, long nanos, long wall) {
        /** Reads the decorators that end at {@code end}. Whatever stands before them is an application's. */
        public static Stamp of(String line, int end) {
            int start = Math.max(0, end - LONGEST_DECORATORS);
            int first = end;
            while (first > start && line.charAt(first - 1) == ' ') {
                first--;
            }
            while (first > start && line.charAt(first - 1) == ']') {
                first = Math.max(start, line.lastIndexOf('[', first - 1));
            }
            long uptime = -1;
            long nanos = -1;
            long wall = -1;
            Matcher found = DECORATOR.matcher(line);
            for (int at = line.indexOf('[', first); at >= 0 && at < end - 1; at = line.indexOf('[', at + 1)) {
                // Levels and tags start with a letter, and searching through them is most of the cost.
                if (line.charAt(at + 1) > '9' || !found.region(at, end).lookingAt()) {
                    continue;
                }
                if (found.start(1) >= 0) {
                    int decimals = Math.min(MICROS_PER_UNIT.length - 1, found.end(2) - found.start(2));
                    uptime = SECOND * Long.parseLong(line, found.start(1), found.end(1), 10)
                            + MICROS_PER_UNIT[decimals]
                                    * Long.parseLong(line, found.start(2), found.start(2) + decimals, 10);
                } else if (found.group(3) != null) {
                    long millis = Long.parseLong(found.group(3));
                    wall = millis >= EARLIEST_DATE ? millis * 1000 : wall;
                    uptime = millis >= EARLIEST_DATE ? uptime : millis * 1000;
                } else if (found.group(4) != null) {
                    nanos = Long.parseLong(found.group(4)) / 1000;
                } else {
                    wall = wallMicros(found.group(5));
                }
            }
            return new Stamp(
                    uptime >= 0 && nanos >= 0 && Math.abs(nanos - uptime) < 2000 ? nanos : uptime, nanos, wall);
        }

        /** What orders the lines of rotated files, or -1. */
        public long order() {
            if (wall >= 0) {
                return wall;
            }
            return uptime >= 0 ? uptime : nanos;
        }

        public LogExtent.Clock kind() {
            if (wall >= 0) {
                return LogExtent.Clock.DATE;
            }
            return order() >= 0 ? LogExtent.Clock.UPTIME : LogExtent.Clock.NONE;
        }
    }

    /** Of a date as HotSpot writes it, or -1. */
    public static long wallMicros(String text) {
        try {
            return OffsetDateTime.parse(text.replace(',', '.'), WALL)
                            .toInstant()
                            .toEpochMilli()
                    * 1000;
        } catch (DateTimeParseException | ArithmeticException e) {
            return -1;
        }
    }

    /** A JVM names its collector as it starts. */
    public void jvmStarts(Stamp stamp) {
        // The system's nanosecond clock looks like uptime, except that it is not near 0 now.
        nanosOrigin = stamp.uptime() < 0 && stamp.nanos() > 60 * SECOND ? stamp.nanos() : 0;

        micros(stamp, 0);
    }

    /** Since the JVM started. With no clock at all, time passes only in pauses. */
    public long micros(Stamp stamp, long pauseMicros) {
        long uptime = uptimeOf(stamp);
        if (wallOrigin < 0 && stamp.wall() >= 0) {
            wallOrigin = stamp.wall() - Math.max(0, uptime);
            started = uptime >= 0 ? Instant.ofEpochMilli(wallOrigin / 1000) : null;
        }

        ticking |= uptime >= 0 || stamp.wall() >= 0;
        if (uptime >= 0) {
            latest = uptime;
        } else {
            latest = stamp.wall() >= 0 ? stamp.wall() - wallOrigin : latest + pauseMicros;
        }
        latestWall = stamp.wall();
        return latest;
    }

    /** The clock time of the latest line, if that had one. */
    long epochMillis() {
        return latestWall < 0 ? Readings.UNKNOWN : latestWall / 1000;
    }

    public boolean isTicking() {
        return ticking;
    }

    /** Whether a line's uptime lies before the latest by more than threads that take turns to write can explain. */
    boolean runsBackwardsAt(Stamp stamp, boolean isFirstCollection) {
        return uptimeOf(stamp) >= 0 && uptimeOf(stamp) < latest - (isFirstCollection ? SECOND / 10 : 5 * SECOND);
    }

    /** Of the latest line that had a time. */
    public long latestMicros() {
        return latest;
    }

    private long uptimeOf(Stamp stamp) {
        return stamp.uptime() >= 0 || stamp.nanos() < 0 ? stamp.uptime() : Math.max(0, stamp.nanos() - nanosOrigin);
    }

    public @Nullable Instant started() {
        return started;
    }
}
