package org.heapspy.chart;

import java.awt.Font;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.paint.Meaning;
import org.heapspy.paint.ViewOptions;
import org.heapspy.text.Printable;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.Span;
import org.heapspy.timeline.Timeline;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.data.Range;
import org.jfree.data.xy.XYSeries;
import org.jspecify.annotations.Nullable;

/** Makes the charts of one timeline, on one thread. */
public final class Charts {
    private static final int MAX_BINS = 40;
    private static final String NOTHING_YET = "Nothing to chart here yet.";

    private static final String NEEDS_COLLECTIONS =
            "This needs two collections that give their pauses and the heap's use.";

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
            return heapUsed(style, time);
        } else if (plot instanceof Plot.Overview overview) {
            return overview(style, time, overview.other());
        } else if (plot instanceof Plot.UsedAfter) {
            return style.lines(
                    series.usedAfter(),
                    time,
                    style.axis("", true),
                    "No collection here gives the heap's use after it.");
        } else if (plot instanceof Plot.Metaspace) {
            return style.filled(
                    series.metaspace(),
                    time,
                    style.axis("", true),
                    "No collection here gives Metaspace. A HotSpot log has it with -Xlog:gc*.");
        } else if (plot instanceof Plot.WholeProcess process) {
            return ProcessChart.of(process, style, time);
        } else if (plot instanceof Plot.Rates) {
            return style.lines(
                    FlowSeries.of(timeline, time).rates(), time, style.axis("A second", true), NEEDS_COLLECTIONS);
        } else if (plot instanceof Plot.LiveSet) {
            return style.lines(FlowSeries.of(timeline, time).liveSet(), time, style.axis("", true), NEEDS_COLLECTIONS);
        } else if (plot instanceof Plot.Overhead) {
            return style.filled(
                    Series.withPoints(Stream.of(
                                    Series.of(FlowSeries.of(timeline, time).paused("Time paused"), Meaning.USED))
                            .filter(paused -> timeline.pausesOf(time.index()).count() > 0)),
                    time,
                    style.unitAxis("%"),
                    NEEDS_COLLECTIONS);
        } else if (plot instanceof Plot.Overlay overlay) {
            return overlay(style, time.index(), overlay);
        } else if (plot instanceof Plot.Pauses) {
            return style.withPercentiles(pauses(style, time), timeline.pausesOf(time.index()));
        } else if (plot instanceof Plot.Summaries wanted) {
            boolean inBytes = wanted.lines().stream().allMatch(Plot.Summaries.Line::inBytes);
            return style.lines(
                    summaries(wanted.lines(), time), time, style.axis(inBytes ? "" : "Summary", inBytes), NOTHING_YET);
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

    private static JFreeChart heapUsed(ChartStyle style, TimeAxis time) {
        boolean inBytes = time.index().frames().inBytes();
        return style.filled(
                new RunSeries(time).heapUsed(),
                time,
                style.axis(inBytes ? "Heap" : "Sum of first streams", inBytes),
                NOTHING_YET);
    }

    private JFreeChart pauses(ChartStyle style, TimeAxis time) {
        var series = new RunSeries(time);
        return style.pauses(series.pauses(), series.stalls(), time, timeline.pausesOf(time.index()));
    }

    private JFreeChart overview(ChartStyle style, TimeAxis time, @Nullable RunIndex other) {
        JFreeChart use = heapUsed(style, time);
        JFreeChart pauses = pauses(style, time);
        if (other != null) {
            var theirs = new TimeAxis(other, TimeBase.UPTIME);
            shareScales(use.getXYPlot(), heapUsed(style, theirs).getXYPlot(), theirs.unit() == time.unit());
            shareScales(pauses.getXYPlot(), pauses(style, theirs).getXYPlot(), theirs.unit() == time.unit());
        }
        return style.stacked(use, pauses);
    }

    private JFreeChart overlay(ChartStyle style, RunIndex index, Plot.Overlay plot) {
        List<Series> paused = new ArrayList<>();
        List<Series> used = new ArrayList<>();
        Set<String> names = new HashSet<>();
        Stream.concat(Stream.of(Map.entry(plot.name(), index)), plot.others().stream())
                .forEach(run -> {
                    FlowSeries flow = FlowSeries.fromStart(timeline, run.getValue());
                    String name = Printable.line(run.getKey())
                            + (names.add(run.getKey()) ? "" : " (" + (used.size() + 1) + ")");
                    paused.add(Series.ofKind(flow.paused(name), used.size()));
                    used.add(Series.ofKind(flow.usedAfter(name), used.size()));
                });
        JFreeChart lower = style.sinceStart(paused, style.unitAxis("% paused"));
        lower.getXYPlot().getRenderer().setDefaultSeriesVisibleInLegend(false);
        return style.stacked(style.sinceStart(used, style.axis("After GC", true)), lower);
    }

    private static void shareScales(XYPlot own, XYPlot other, boolean timeToo) {
        own.getRangeAxis()
                .setRange(Range.combine(
                        own.getRangeAxis().getRange(), other.getRangeAxis().getRange()));
        if (timeToo) {
            own.getDomainAxis()
                    .setRange(Range.combine(
                            own.getDomainAxis().getRange(),
                            other.getDomainAxis().getRange()));
        }
    }

    private List<Series> summaries(List<Plot.Summaries.Line> lines, TimeAxis time) throws IOException {
        var range =
                new Span(time.index().frames().first(), time.index().frames().end());
        List<Series> all = new ArrayList<>();
        Set<String> labels = new HashSet<>();
        Set<Meaning> meanings = EnumSet.noneOf(Meaning.class);
        summaries.load(lines, new Span(Math.min(range.from(), timeline.span().from()), range.to()));
        for (int i = 0; i < lines.size(); i++) {
            int line = i;
            String label = lines.get(line).label();
            XYSeries points = MinMaxSeries.of(
                    labels.add(label) ? label : label + " (" + (line + 1) + ")",
                    range,
                    time::of,
                    at -> summaries.value(line, at));
            Meaning meaning = lines.get(line).meaning();
            all.add(
                    meaning != null && meaning != Meaning.FREE && meanings.add(meaning)
                            ? Series.of(points, meaning)
                            : Series.ofKind(points, line));
        }
        return all;
    }

    private static JFreeChart ofTiles(Plot plot, Space space, int position, ViewOptions options, ChartStyle style) {
        StreamLayout stream = space.layout().streams().get(position);
        StreamData values = space.streams().get(position);
        IntPredicate shown = tile -> space.isUsed(tile) && values.has(tile);
        String label = Printable.line(space.layout().name() + ": " + stream.name());
        int colour = options.withClassic(false).colour(space.layout(), position);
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
                    style.axis(stream.countsBytes() ? "" : Printable.line(stream.name()), stream.countsBytes()));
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
