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

    /** A copy of the series with a gap at each of the given x values, which must be sorted. */
    Series brokenAt(double[] places) {
        var broken = new XYSeries(points.getKey(), false);
        int next = 0;
        for (int at = 0; at < points.getItemCount(); at++) {
            int before = next;
            while (next < places.length && points.getX(at).doubleValue() >= places[next]) {
                next++;
            }
            if (at > 0 && next > before) {
                // An area drops to zero at a null point, so put one at each side of the gap for vertical edges.
                broken.add(points.getX(at - 1), null, false);
                broken.add(points.getX(at), null, false);
            }
            broken.add(points.getX(at), points.getY(at), false);
        }
        return new Series(broken, ink);
    }

    static List<Series> withPoints(Stream<Series> all) {
        return all.filter(series -> !series.points.isEmpty()).toList();
    }
}
