package org.heapspy.chart;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.heapspy.timeline.Span;
import org.jfree.data.xy.XYSeries;

/** Thins a long series to the lowest and the highest point of each stretch, so that no spike is hidden. */
final class MinMaxSeries {
    private static final int STRETCHES = 1000;

    private MinMaxSeries() {}

    /** A value that is NaN is left out. */
    static XYSeries of(String label, Span range, IntToDoubleFunction x, IntToDoubleFunction y) {
        var series = new XYSeries(label, false);
        add(series, range, x, y);
        return series;
    }

    /** Adds the points of some rows of a table. */
    static void add(XYSeries series, IntStream rows, IntToDoubleFunction x, IntToDoubleFunction y) {
        int[] row = rows.toArray();
        add(series, new Span(0, row.length), at -> x.applyAsDouble(row[at]), at -> y.applyAsDouble(row[at]));
    }

    private static void add(XYSeries series, Span range, IntToDoubleFunction x, IntToDoubleFunction y) {
        int stretches = Math.min(STRETCHES, range.size());
        for (int stretch = 0; stretch < stretches; stretch++) {
            Span part = range.part(stretch, stretches);
            int lowest = -1;
            int highest = -1;
            double least = Double.POSITIVE_INFINITY;
            double most = Double.NEGATIVE_INFINITY;
            for (int at = part.from(); at < part.to(); at++) {
                double value = y.applyAsDouble(at);
                if (value < least) {
                    least = value;
                    lowest = at;
                }
                if (value > most) {
                    most = value;
                    highest = at;
                }
            }
            IntStream.of(lowest, highest)
                    .filter(at -> at >= 0)
                    .distinct()
                    .sorted()
                    .forEach(at -> series.add(x.applyAsDouble(at), y.applyAsDouble(at), false));
        }
    }
}
