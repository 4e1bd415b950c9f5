package org.heapspy.chart;

import java.awt.Font;
import java.io.IOException;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.paint.ViewOptions;
import org.heapspy.text.Printable;
import org.heapspy.timeline.Span;
import org.heapspy.timeline.Timeline;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;
import org.jspecify.annotations.Nullable;

/** Makes the charts of one timeline, on one thread. */
public final class Charts {
    private static final int MAX_BINS = 40;
    private static final String NOTHING_YET = "Nothing to chart here yet.";

    private final Timeline timeline;
    private final SummaryCache summaries;

    public Charts(Timeline timeline) {
        this.timeline = timeline;
        summaries = new SummaryCache(timeline);
    }

    /** {@code frame} is the one whose tiles are charted, where the plot is of tiles. */
    public JFreeChart make(Plot plot, @Nullable Frame frame, TimeAxis time, ViewOptions options, Font font)
            throws IOException {
        var style = new ChartStyle(options.theme(), font);
        var series = new RunSeries(time);
        if (plot instanceof Plot.HeapUsed) {
            return style.lines(series.heapUsed(), time, time.index().frames().inBytes(), NOTHING_YET);
        } else if (plot instanceof Plot.UsedAfter) {
            return style.lines(series.usedAfter(), time, true, "No collection here gives the heap's use after it.");
        } else if (plot instanceof Plot.Metaspace) {
            return style.lines(
                    series.metaspace(),
                    time,
                    true,
                    "No collection here gives Metaspace. A HotSpot log has it with -Xlog:gc*.");
        } else if (plot instanceof Plot.Pauses) {
            return style.pauses(series.pausesAndStalls(), time, time.index().pauses());
        } else if (plot instanceof Plot.Summaries wanted) {
            return style.lines(
                    summaries(wanted.lines(), time),
                    time,
                    wanted.lines().stream().allMatch(Plot.Summaries.Line::inBytes),
                    NOTHING_YET);
        }
        Space space = frame == null
                ? null
                : frame.space(
                                plot instanceof Plot.AlongSpace along
                                        ? along.spaceId()
                                        : ((Plot.Distribution) plot).spaceId())
                        .orElse(null);
        int position = space == null ? ViewOptions.NONE : options.pick(space.layout()).stream();
        return space == null || position == ViewOptions.NONE
                ? style.empty(NOTHING_YET)
                : ofTiles(plot, space, position, options, style);
    }

    private XYSeriesCollection summaries(List<Plot.Summaries.Line> lines, TimeAxis time) throws IOException {
        var range =
                new Span(time.index().frames().first(), time.index().frames().end());
        var data = new XYSeriesCollection();
        summaries.load(lines, new Span(Math.min(range.from(), timeline.span().from()), range.to()));
        for (int i = 0; i < lines.size(); i++) {
            int line = i;
            String label = lines.get(line).label();
            data.addSeries(MinMaxSeries.of(
                    data.getSeriesIndex(label) < 0 ? label : label + " (" + (line + 1) + ")",
                    range,
                    time::of,
                    at -> summaries.value(line, at)));
        }
        return data;
    }

    private static JFreeChart ofTiles(Plot plot, Space space, int position, ViewOptions options, ChartStyle style) {
        StreamLayout stream = space.layout().streams().get(position);
        StreamData values = space.streams().get(position);
        IntPredicate shown = tile -> space.isUsed(tile) && values.has(tile);
        String label = Printable.line(space.layout().name() + ": " + stream.name());
        int colour = options.theme().legible(options.colour(space.layout(), position));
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
