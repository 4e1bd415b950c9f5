package org.heapspy.chart;

import java.util.List;
import java.util.stream.Stream;
import org.heapspy.paint.Meaning;
import org.heapspy.paint.Theme;
import org.jfree.data.xy.XYSeries;

/** Points of a chart, and what their colour stands for. */
record Series(XYSeries points, Ink ink) {
    /** The colour of a series in a theme. */
    interface Ink {
        int in(Theme theme);
    }

    /** A limit or a capacity, which is drawn behind what it bounds. */
    static final Ink BOUND = theme -> theme.quiet;

    static final Ink LIMIT = theme -> theme.text;

    static Series of(XYSeries points, Meaning meaning) {
        return new Series(points, theme -> theme.of(meaning));
    }

    static Series ofKind(XYSeries points, int kind) {
        return new Series(points, theme -> theme.legible(theme.hue(kind)));
    }

    static List<Series> withPoints(Stream<Series> all) {
        return all.filter(series -> !series.points.isEmpty()).toList();
    }
}
