package org.heapspy.chart;

import java.awt.Color;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.heapspy.model.MemoryKind;
import org.heapspy.model.ProcessSample;
import org.heapspy.text.ProcessText;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.renderer.xy.XYAreaRenderer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** Stacks the kinds of a process's memory over time. */
final class ProcessChart {
    /** A limit far above the use would flatten all the rest. */
    private static final int MOST_LIMIT_OVER_USE = 4;

    private ProcessChart() {}

    static JFreeChart of(Plot.WholeProcess plot, ChartStyle style, TimeAxis time) {
        List<ProcessSample> samples = plot.samples().stream()
                .filter(sample -> time.index().has(sample.safepoint()))
                .toList();
        long most = samples.stream().mapToLong(ProcessSample::totalBytes).max().orElse(0);
        var limit = new XYSeries("Container's limit");
        samples.stream()
                .filter(sample -> sample.container().limitBytes() > 0
                        && sample.container().limitBytes() <= MOST_LIMIT_OVER_USE * most)
                .forEach(sample -> limit.add(time.of(sample.micros(), sample.safepoint()), (double)
                        sample.container().limitBytes()));
        // Each series is the top edge of a band. The highest comes first, so that the lower ones are painted over it.
        List<Series> tops = Stream.of(MemoryKind.values())
                .filter(kind -> samples.stream().anyMatch(sample -> sample.bytesOf(kind) > 0))
                .sorted(Comparator.reverseOrder())
                .map(kind -> new Series(topOf(kind, samples, time), theme -> theme.of(kind)))
                .toList();
        JFreeChart chart = style.lines(
                Series.withPoints(Stream.concat(Stream.of(new Series(limit, Series.LIMIT)), tops.stream())),
                time,
                style.axis("", true),
                "This source does not give the memory of its process.");
        for (int band = 0; band < tops.size(); band++) {
            chart.getXYPlot()
                    .getRenderer()
                    .setSeriesVisibleInLegend(limit.isEmpty() ? band : band + 1, plot.namesKinds());
            var area = new XYAreaRenderer();
            area.setSeriesPaint(0, new Color(tops.get(band).ink().in(style.theme())));
            area.setDefaultSeriesVisibleInLegend(false);
            chart.getXYPlot()
                    .setDataset(
                            tops.size() - band,
                            new XYSeriesCollection(tops.get(band).points()));
            chart.getXYPlot().setRenderer(tops.size() - band, area);
        }
        return chart;
    }

    private static XYSeries topOf(MemoryKind top, List<ProcessSample> samples, TimeAxis time) {
        var points = new XYSeries(ProcessText.of(top));
        samples.forEach(sample -> points.add(
                time.of(sample.micros(), sample.safepoint()), (double) EnumSet.range(MemoryKind.JAVA_HEAP, top).stream()
                        .mapToLong(sample::bytesOf)
                        .sum()));
        return points;
    }
}
