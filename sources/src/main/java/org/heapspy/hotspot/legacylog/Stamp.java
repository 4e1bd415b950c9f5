package org.heapspy.hotspot.legacylog;

import java.util.regex.Pattern;
import org.heapspy.hotspot.log.LogClock;

/** The prefix of a bracket: a date, an uptime and a GC id, each of which is -1 if absent. */
record Stamp(long wallMicros, long uptimeMicros, long gcId) {
    static final Stamp NONE = new Stamp(-1, -1, -1);

    private static final int DATE_LENGTH = "2016-04-14T22:37:22.000+0200".length();
    private static final Pattern UPTIME = Pattern.compile("\\d{1,9}[.,]\\d{3}");
    private static final Pattern ID = Pattern.compile("\\d{1,10}");

    /** Reads backwards, since another thread's text may stand before it on the line. */
    static Stamp before(String line, int at) {
        int end = at;
        long gcId = -1;
        long uptime = -1;
        int start = startOfNumber(line, end);
        if (start > 0 && line.charAt(start - 1) == '#' && matches(ID, line, start, end)) {
            gcId = Long.parseLong(line, start, end - 2, 10);
            end = start - 1;
            start = startOfNumber(line, end);
        }
        if (start >= 0 && matches(UPTIME, line, start, end)) {
            uptime = 1000 * Long.parseLong(line.substring(start, end - 6) + line.substring(end - 5, end - 2));
            end = start;
        }
        int date = end - 2 - DATE_LENGTH;
        boolean dated = date >= 0 && line.startsWith(": ", end - 2) && line.charAt(date + 10) == 'T';
        return new Stamp(dated ? LogClock.wallMicros(line.substring(date, end - 2)) : -1, uptime, gcId);
    }

    boolean hasTime() {
        return wallMicros >= 0 || uptimeMicros >= 0;
    }

    LogClock.Stamp clocks() {
        return new LogClock.Stamp(uptimeMicros, -1, wallMicros);
    }

    private static int startOfNumber(String line, int end) {
        if (!line.startsWith(": ", end - 2)) {
            return -1;
        }
        int start = end - 2;
        while (start > 0 && "0123456789.,".indexOf(line.charAt(start - 1)) >= 0) {
            start--;
        }
        return start;
    }

    private static boolean matches(Pattern number, String line, int start, int end) {
        return number.matcher(line).region(start, end - 2).matches();
    }
}
