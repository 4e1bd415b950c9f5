package org.heapspy.hotspot.log;

import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/** A heap's use before and after, and its capacity after, as a line of the log rounds them. */
record HeapSizes(long before, long after, long capacity, long unit) {
    static final String AMOUNT = "(\\d{1,12}[KMG]?B?)";

    static HeapSizes of(String before, String after, @Nullable String capacity) {
        return new HeapSizes(
                bytes(before),
                bytes(after),
                capacity == null ? Readings.UNKNOWN : bytes(capacity),
                1L << shiftOf(after));
    }

    /** Parses sizes such as {@code 3M->1M(256M)} and a following space at a position, or returns null. */
    static @Nullable HeapSizes at(String text, int from) {
        int arrow = endOfAmount(text, from);
        int open = text.startsWith("->", arrow) ? endOfAmount(text, arrow + 2) : -1;
        int close = text.startsWith("(", open) ? endOfAmount(text, open + 1) : -1;
        return text.startsWith(") ", close)
                ? of(text.substring(from, arrow), text.substring(arrow + 2, open), text.substring(open + 1, close))
                : null;
    }

    /** The end of an {@link #AMOUNT} that starts at a position, or -1. */
    private static int endOfAmount(String text, int from) {
        int end = Digits.endOf(text, from);
        if (end == from || end > from + 12) {
            return -1;
        }
        end += end < text.length() && "KMG".indexOf(text.charAt(end)) >= 0 ? 1 : 0;
        return text.startsWith("B", end) ? end + 1 : end;
    }

    /** Capped at a petabyte, so that sums cannot overflow. */
    static long bytes(String amount) {
        int shift = shiftOf(amount);
        return Math.min(1L << (50 - shift), Digits.valueOf(amount, 0, Digits.endOf(amount, 0))) << shift;
    }

    private static int shiftOf(String amount) {
        int digits = Digits.endOf(amount, 0);
        return digits == amount.length() ? 0 : 10 * ("KMG".indexOf(amount.charAt(digits)) + 1);
    }

    long used(boolean atEnd) {
        return atEnd ? after : before;
    }

    /** The exact figure if it rounds down to the logged one, or else the logged one. */
    long refined(boolean atEnd, long exact) {
        return exact >= 0 && exact / unit * unit == used(atEnd) ? exact : used(atEnd);
    }
}
