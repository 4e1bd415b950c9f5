package org.heapspy.chart;

import java.awt.Font;
import java.io.IOException;
import java.util.IntSummaryStatistics;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.heapspy.model.Frame;
import org.heapspy.model.Readings;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.paint.ViewOptions;
import org.heapspy.text.Printable;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.PauseFinder;
import org.heapspy.timeline.Span;
import org.heapspy.timeline.Timeline;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** Makes the charts of one timeline, on one thread. */
public final class Charts {
    private static final int MAX_BINS = 40;

    private final Timeline timeline;
    private final SummaryCache summaries;

    public Charts(Timeline timeline) {
        this.timeline = timeline;
        summaries = new SummaryCache(timeline);
    }

    public JFreeChart make(Plot plot, Frame frame, FrameIndex marks, ViewOptions choices, Font font)
            throws IOException {
        var style = new ChartStyle(choices.theme(), font);
        var time = new TimeAxis(marks);
        var range = new Span(marks.first(), marks.end());
        var data = new XYSeriesCollection();
        if (plot instanceof Plot.HeapUsed) {
            data.addSeries(MinMaxSeries.of(
                    "Used",
                    range,
                    time::of,
                    at -> marks.used(at) == Readings.UNKNOWN ? Double.NaN : (double) marks.used(at)));
            if (marks.positions().anyMatch(at -> marks.capacity(at) > 0)) {
                data.addSeries(MinMaxSeries.of(
                        "Capacity",
                        range,
                        time::of,
                        at -> marks.capacity(at) > 0 ? (double) marks.capacity(at) : Double.NaN));
            }
            if (showsLimit(marks)) {
                data.addSeries(MinMaxSeries.of(
                        "Heap limit",
                        range,
                        time::of,
                        at -> marks.limit(at) > 0 ? (double) marks.limit(at) : Double.NaN));
            }
            return style.lines(data, time.label(), marks.inBytes());
        } else if (plot instanceof Plot.Pauses) {
            data.addSeries(MinMaxSeries.of(
                    "Pause",
                    range,
                    time::of,
                    at -> marks.pauseMicros(at) == PauseFinder.NONE ? Double.NaN : marks.pauseMicros(at) / 1000.0));
            return style.pauses(data, time, marks.pauses());
        } else if (plot instanceof Plot.Summaries wanted) {
            summaries.load(
                    wanted.lines(),
                    new Span(Math.min(range.from(), timeline.span().from()), range.to()));
            for (int i = 0; i < wanted.lines().size(); i++) {
                int line = i;
                String label = wanted.lines().get(line).label();
                data.addSeries(MinMaxSeries.of(
                        data.getSeriesIndex(label) < 0 ? label : label + " (" + (line + 1) + ")",
                        range,
                        time::of,
                        at -> summaries.value(line, at)));
            }
            return style.lines(data, time.label(), wanted.lines().stream().allMatch(Plot.Summaries.Line::inBytes));
        }
        Space space = frame.space(
                        plot instanceof Plot.AlongSpace along ? along.spaceId() : ((Plot.Distribution) plot).spaceId())
                .orElse(null);
        int position = space == null ? ViewOptions.NONE : choices.pick(space.layout()).stream();
        return space == null || position == ViewOptions.NONE
                ? style.lines(data, "", false)
                : ofTiles(plot, space, position, choices, style);
    }

    /** A limit far above all that was ever committed would flatten the other lines. */
    private static boolean showsLimit(FrameIndex marks) {
        return marks.positions()
                .anyMatch(at ->
                        marks.limit(at) > 0 && marks.limit(at) / 8 <= Math.max(marks.used(at), marks.capacity(at)));
    }

    private static JFreeChart ofTiles(Plot plot, Space space, int position, ViewOptions choices, ChartStyle style) {
        StreamLayout stream = space.layout().streams().get(position);
        StreamData values = space.streams().get(position);
        IntPredicate shown = tile -> space.isUsed(tile) && values.has(tile);
        String label = Printable.line(space.layout().name() + ": " + stream.name());
        int colour = choices.theme().legible(choices.colour(space.layout(), position));
        if (plot instanceof Plot.AlongSpace) {
            XYSeries bars = MinMaxSeries.of(
                    label,
                    new Span(0, space.tiles()),
                    tile -> tile,
                    tile -> shown.test(tile) ? values.value(tile) : Double.NaN);
            return style.bars(
                    bars,
                    Math.max(1, space.tiles() / 1000.0),
                    colour,
                    style.axis("Tile", false),
                    style.axis("", stream.countsBytes()));
        }
        IntSummaryStatistics extent = IntStream.range(0, space.tiles())
                .filter(shown)
                .map(values::value)
                .summaryStatistics();
        long range = Math.max(0, (long) extent.getMax() - extent.getMin());
        long width = range / MAX_BINS + 1;
        int[] bins = new int[extent.getCount() == 0 ? 0 : (int) (range / width) + 1];
        IntStream.range(0, space.tiles())
                .filter(shown)
                .forEach(tile -> bins[(int) (((long) values.value(tile) - extent.getMin()) / width)]++);
        var bars = new XYSeries(label);
        for (int bin = 0; bin < bins.length; bin++) {
            bars.add(extent.getMin() + (double) bin * width + (width - 1) / 2.0, bins[bin]);
        }
        NumberAxis across =
                stream.isEnum() ? style.names(stream.enumNames()) : style.axis("Value", stream.countsBytes());
        return style.bars(bars, width * 0.9, colour, across, style.axis("Tiles", false));
    }
}
