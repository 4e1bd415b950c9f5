package org.heapspy.hotspot.log;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.heapspy.model.Readings;
import org.heapspy.reading.LogExtent;
import org.jspecify.annotations.Nullable;

/** Reads the time from the decorators of one JVM's lines, whichever they are. */
public final class LogClock {
    /** A 0 stands for any digit. The point may also be a comma, and the plus may also be a minus. */
    private static final String DATE_FORM = "0000-00-00T00:00:00.000+0000";

    /** Separates uptimes from dates, in milliseconds: it is three years of uptime, or the year 1973. */
    private static final long EARLIEST_DATE = 100_000_000_000L;

    private static final long SECOND = 1_000_000;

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
            for (int open = line.indexOf('[', first); open >= 0 && open < end - 1; open = line.indexOf('[', open + 1)) {
                int at = afterBlanks(line, open + 1);
                int digitsEnd = Digits.endOf(line, at);
                int decimalEnd = Digits.endOfDecimal(line, at);
                if (decimalEnd >= 0 && closes(line, decimalEnd, "s", end)) {
                    uptime = Digits.scaled(line, at, decimalEnd, 6);
                } else if (digitsEnd > at && digitsEnd - at <= 15 && closes(line, digitsEnd, "ms", end)) {
                    long millis = Digits.valueOf(line, at, digitsEnd);
                    wall = millis >= EARLIEST_DATE ? millis * 1000 : wall;
                    uptime = millis >= EARLIEST_DATE ? uptime : millis * 1000;
                } else if (digitsEnd > at && digitsEnd - at <= 18 && closes(line, digitsEnd, "ns", end)) {
                    nanos = Digits.valueOf(line, at, digitsEnd) / 1000;
                } else if (digitsEnd - at == 4 && closes(line, at + DATE_FORM.length(), "", end)) {
                    wall = wallMicros(line.substring(at, at + DATE_FORM.length()));
                }
            }
            return new Stamp(
                    uptime >= 0 && nanos >= 0 && Math.abs(nanos - uptime) < 2000 ? nanos : uptime, nanos, wall);
        }

        /** Whether {@code unit} and a closing bracket are at a position, before {@code end}. */
        private static boolean closes(String line, int at, String unit, int end) {
            int bracket = afterBlanks(line, at + unit.length());
            return bracket < end && line.charAt(bracket) == ']' && line.startsWith(unit, at);
        }

        private static int afterBlanks(String line, int from) {
            int at = from;
            while (at < line.length() && line.charAt(at) == ' ') {
                at++;
            }
            return at;
        }

        /** The time by which the lines of rotated files are ordered, or -1. */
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

    /** Parses a HotSpot date to microseconds since 1970, or returns -1. */
    public static long wallMicros(String text) {
        if (!hasDateForm(text)) {
            return -1;
        }
        try {
            int sign = text.charAt(23) == '-' ? -1 : 1;
            long seconds = LocalDateTime.of(
                            field(text, 0, 4),
                            field(text, 5, 2),
                            field(text, 8, 2),
                            field(text, 11, 2),
                            field(text, 14, 2),
                            field(text, 17, 2))
                    .toEpochSecond(ZoneOffset.ofHoursMinutes(sign * field(text, 24, 2), sign * field(text, 26, 2)));
            return seconds * SECOND + field(text, 20, 3) * 1000L;
        } catch (DateTimeException e) {
            return -1;
        }
    }

    /** Checked by hand, since the JDK's date parser takes longer than all the other work on a pause's lines. */
    private static boolean hasDateForm(String text) {
        boolean fits = text.length() == DATE_FORM.length();
        for (int at = 0; fits && at < text.length(); at++) {
            char found = text.charAt(at);
            fits = switch (DATE_FORM.charAt(at)) {
                case '0' -> Digits.isDigit(found);
                case '.' -> found == '.' || found == ',';
                case '+' -> found == '+' || found == '-';
                default -> found == DATE_FORM.charAt(at);
            };
        }
        return fits;
    }

    private static int field(String text, int at, int digits) {
        return (int) Digits.valueOf(text, at, at + digits);
    }

    /** Called for the startup line in which a JVM names its collector. */
    public void jvmStarts(Stamp stamp) {
        // The system's nanosecond clock looks like uptime, except that it is not near 0 at JVM startup.
        nanosOrigin = stamp.uptime() < 0 && stamp.nanos() > 60 * SECOND ? stamp.nanos() : 0;

        micros(stamp, 0);
    }

    /** The time since the JVM started. If the log has no clock, time advances only by the lengths of pauses. */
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

    /** Whether a line's uptime is earlier than the latest by more than concurrent logging threads can explain. */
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
