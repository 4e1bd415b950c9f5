package org.heapspy.hotspot.log;

import org.jspecify.annotations.Nullable;

/**
 * The current line and its {@code GC(n)}. Each of millions of lines is examined twice, so one object is reused and
 * caches the result.
 */
final class IdLine {
    private static final int MOST_DIGITS = 10;

    String line = "";

    /** Where {@code GC(n)} begins, or -1. */
    int idAt = -1;

    int messageAt;
    long gcId;

    private int usualIdAt = -1;
    private LogClock.@Nullable Stamp stamp;

    /** Tells whether the line has an id. */
    @SuppressWarnings("ReferenceEquality")
    boolean read(String next) {
        if (next != line) {
            line = next;
            stamp = null;
            // The JVM pads its decorators, so most ids lie where the last one did.
            idAt = usualIdAt > 1 && hasIdAt(usualIdAt) && next.charAt(usualIdAt - 2) == ']' ? usualIdAt : findId();
            usualIdAt = idAt < 0 ? usualIdAt : idAt;
        }
        return idAt >= 0;
    }

    /** The line must have an id. */
    LogClock.Stamp stamp() {
        if (stamp == null) {
            stamp = LogClock.Stamp.of(line, idAt);
        }
        return stamp;
    }

    private int findId() {
        int at = line.indexOf("GC(");
        while (at >= 0 && !hasIdAt(at)) {
            at = line.indexOf("GC(", at + 1);
        }
        return at;
    }

    private boolean hasIdAt(int at) {
        if (!line.startsWith("GC(", at)) {
            return false;
        }
        int start = at + "GC(".length();
        int end = Digits.endOf(line, start);
        if (end == start || end > start + MOST_DIGITS || !line.startsWith(") ", end)) {
            return false;
        }
        gcId = Digits.valueOf(line, start, end);
        messageAt = end + ") ".length();
        return true;
    }
}
