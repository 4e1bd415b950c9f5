package org.heapspy.wire;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.Locale;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;

/** Fits the model's 64-bit figures into the protocol's fields. */
final class ThirtyTwoBits {
    private ThirtyTwoBits() {}

    static int[] capped(long... values) {
        return Arrays.stream(values)
                .mapToInt(value -> (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, value)))
                .toArray();
    }

    /** Divides each summary that is too large by a power of 1024, which keeps shares true, and says so in the info. */
    static Space fit(Space space) {
        Space fitted = space;
        for (int position = 0; position < space.streams().size(); position++) {
            StreamData data = space.streams().get(position);
            long[] summary = data.summary();
            long unit = summary == null ? 1 : unitFor(summary);
            if (summary != null && unit > 1) {
                String note = String.format(
                        Locale.ROOT,
                        "The summary of %s is in units of %,d.\n",
                        space.layout().streams().get(position).name(),
                        unit);
                long[] scaled =
                        Arrays.stream(summary).map(value -> value / unit).toArray();
                fitted = fitted.withStream(position, new StreamData(data.values(), scaled))
                        .withInfo(note + requireNonNullElse(fitted.info(), ""));
            }
        }
        return fitted;
    }

    private static long unitFor(long[] summary) {
        long unit = 1;
        for (long value : summary) {
            while (value / unit != (int) (value / unit)) {
                unit *= 1024;
            }
        }
        return unit;
    }
}
