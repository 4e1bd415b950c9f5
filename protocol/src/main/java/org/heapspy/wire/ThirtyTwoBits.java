package org.heapspy.wire;

import java.util.Arrays;

/** Fits the model's 64-bit figures into the protocol's fields. */
final class ThirtyTwoBits {
    private ThirtyTwoBits() {}

    static int[] capped(long... values) {
        return Arrays.stream(values)
                .mapToInt(value -> (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, value)))
                .toArray();
    }

    /**
     * The power of 1024 by which to divide a summary so that it fits. Dividing keeps the ratios, which capping would
     * not.
     */
    static long unitFor(long[] summary) {
        long unit = 1;
        for (long value : summary) {
            while (value / unit != (int) (value / unit)) {
                unit *= 1024;
            }
        }
        return unit;
    }
}
