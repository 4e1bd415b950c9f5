package org.heapspy.chart;

import java.awt.Font;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.analysis.holders.HolderGrowth;
import org.heapspy.analysis.holders.LeakSearch;
import org.heapspy.paint.Theme;
import org.heapspy.text.HolderText;
import org.heapspy.text.Printable;
import org.jfree.chart.JFreeChart;
import org.jfree.data.xy.XYSeries;

/** How each holder changed over the snapshots of a search for leaks. */
public final class GrowthChart {
    private static final int MOST_LINES = 6;
    private static final int LONGEST_NAME = 40;
    /** The smallest change to chart, as a share of the largest. A smaller one would lie on the axis. */
    private static final double LEAST_SHARE = 0.02;

    private GrowthChart() {}

    public static JFreeChart of(LeakSearch.Result result, Theme theme, Font font) {
        List<HolderGrowth.Change> largest = result.growth().changes().stream()
                .sorted(Comparator.comparingLong(change -> -rangeOf(change)))
                .toList();
        List<HolderGrowth.Change> charted = Stream.of(
                        result.growers().stream().map(LeakSearch.Grower::change),
                        // Always chart the largest holder, the obvious suspect, even if only to show that it is flat.
                        largest.stream()
                                .max(Comparator.comparingLong(change -> Collections.max(change.bytes())))
                                .stream(),
                        largest.stream().filter(change -> rangeOf(change) > LEAST_SHARE * rangeOf(largest.get(0))))
                .flatMap(changes -> changes)
                .distinct()
                .limit(MOST_LINES)
                .toList();
        List<Series> lines = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (HolderGrowth.Change change : charted) {
            String name = Printable.line(HolderText.name(change.holder()));
            String key = name.length() > LONGEST_NAME ? name.substring(0, LONGEST_NAME - 1) + "…" : name;
            var points = new XYSeries(names.add(key) ? key : key + " (" + (lines.size() + 1) + ")");
            IntStream.range(0, result.millis().size())
                    .forEach(at -> points.add(result.millis().get(at) / 1000.0, (double)
                            (change.bytes().get(at) - change.bytes().get(0))));
            lines.add(Series.ofKind(points, lines.size()));
        }
        var style = new ChartStyle(theme, font);
        return lines.isEmpty() ? style.empty("No holder changed.") : style.sinceFirstSnapshot(lines);
    }

    private static long rangeOf(HolderGrowth.Change change) {
        return Collections.max(change.bytes()) - Collections.min(change.bytes());
    }
}
