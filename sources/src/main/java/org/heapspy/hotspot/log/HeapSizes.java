package org.heapspy.hotspot.log;

import org.heapspy.model.Bytes;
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
                bytes(after.replaceFirst("\\d+", "1")));
    }

    /** No heap is a petabyte, so sums of these cannot overflow. */
    static long bytes(String amount) {
        return Math.min(1L << 50, Bytes.parse(amount).orElse(0));
    }

    long used(boolean atEnd) {
        return atEnd ? after : before;
    }

    /** A more exact figure, if it rounds to this one. */
    long refined(boolean atEnd, long exact) {
        return exact >= 0 && exact / unit * unit == used(atEnd) ? exact : used(atEnd);
    }
}
