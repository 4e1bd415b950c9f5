package org.heapspy.hotspot.log;

import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/** A heap's use before and after, and its capacity after, as a line of the log rounds them. */
record HeapSizes(long before, long after, long capacity, long unit) {
    static final String AMOUNT = "(\\d{1,12}[KMG]?B?)";

    static HeapSizes of(String before, String after, @Nullable String capacity) {
        return new HeapSizes(
                bytes(before), bytes(after), capacity == null ? Readings.UNKNOWN : bytes(capacity), unitOf(after));
    }

    /** No heap is a petabyte, so sums of these cannot overflow. */
    static long bytes(String amount) {
        int digits = digitsIn(amount);
        long unit = unitOf(amount);
        return Math.min((1L << 50) / unit, Long.parseLong(amount, 0, digits, 10)) * unit;
    }

    private static long unitOf(String amount) {
        int digits = digitsIn(amount);
        return digits == amount.length() ? 1 : 1L << (10 * ("KMG".indexOf(amount.charAt(digits)) + 1));
    }

    private static int digitsIn(String amount) {
        int digits = 0;
        while (digits < amount.length() && amount.charAt(digits) <= '9') {
            digits++;
        }
        return digits;
    }

    long used(boolean atEnd) {
        return atEnd ? after : before;
    }

    /** A more exact figure, if it rounds to this one. */
    long refined(boolean atEnd, long exact) {
        return exact >= 0 && exact / unit * unit == used(atEnd) ? exact : used(atEnd);
    }
}
