package org.heapspy.chart;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.heapspy.timeline.Span;
import org.heapspy.timeline.Timeline;

/** The summaries that are being charted, each read from disk only once. */
final class SummaryCache {
    private final Timeline timeline;
    private List<Plot.Summaries.Line> lines = List.of();
    private double[][] values = new double[0][];
    private int first;
    private int size;

    SummaryCache(Timeline timeline) {
        this.timeline = timeline;
    }

    void load(List<Plot.Summaries.Line> wanted, Span span) throws IOException {
        if (!wanted.equals(lines) || span.from() < first || span.from() - first > span.size() + size) {
            lines = wanted;
            values = new double[wanted.size()][0];
            first = span.from();
            size = 0;
        }
        for (; first + size < span.to(); size++) {
            Map<Integer, long[]> summaries = timeline.span().has(first + size)
                    ? timeline.summary(first + size).summaries()
                    : Map.of();
            for (int line = 0; line < values.length; line++) {
                values[line] = size < values[line].length ? values[line] : Arrays.copyOf(values[line], 2 * size + 1);
                long[] summary = summaries.getOrDefault(lines.get(line).key(), new long[0]);
                int item = lines.get(line).item();
                values[line][size] = item < summary.length ? (double) summary[item] : Double.NaN;
            }
        }
    }

    double value(int line, int position) {
        return values[line][position - first];
    }
}
