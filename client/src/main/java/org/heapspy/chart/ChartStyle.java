package org.heapspy.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TimeZone;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.analysis.PauseStatistics;
import org.heapspy.model.Bytes;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.model.VmProcess;
import org.heapspy.paint.Theme;
import org.heapspy.text.FindingText;
import org.heapspy.text.NumberText;
import org.heapspy.text.Printable;
import org.heapspy.timeline.FrameIndex;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.axis.DateAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.axis.TickUnits;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.CombinedDomainXYPlot;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.chart.renderer.xy.XYAreaRenderer;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleAnchor;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.chart.util.ShapeUtils;
import org.jfree.data.Range;
import org.jfree.data.xy.XYBarDataset;
import org.jfree.data.xy.XYDataset;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** Applies a theme to JFreeChart's plots. */
record ChartStyle(Theme theme, Font font) {
    private static final int MOST_MARKED_PROCESSES = 100;
    private static final int MOST_NAMED_PROCESSES = 4;

    JFreeChart lines(List<Series> all, TimeAxis time, NumberAxis up, String whenEmpty) {
        XYSeriesCollection data = dataOf(apart(all, time));
        JFreeChart chart = chart(data, timeAxis(time, data, 0), up, lineRenderer(all), whenEmpty);
        markProcesses(chart.getXYPlot(), time);
        return chart;
    }

    /** Breaks each series where a new process starts. */
    private static List<Series> apart(List<Series> all, TimeAxis time) {
        FrameIndex frames = time.index().frames();
        double[] starts = time.index().processes().stream()
                .skip(1)
                .filter(process -> frames.size() > 0 && time.index().has(process.firstSafepoint()))
                .mapToDouble(process -> time.of(frames.positionOf(process.firstSafepoint())))
                .toArray();
        return starts.length == 0
                ? all
                : all.stream().map(series -> series.brokenAt(starts)).toList();
    }

    /** Draws a vertical line where each process starts, labelled if there are few enough. */
    private void markProcesses(XYPlot plot, TimeAxis time) {
        FrameIndex frames = time.index().frames();
        List<VmProcess> processes = time.index().processes();
        if (processes.size() < 2 || processes.size() > MOST_MARKED_PROCESSES || frames.size() == 0) {
            return;
        }
        int first = time.index()
                .processAt(frames.index(frames.first()))
                .orElseThrow()
                .index();
        for (VmProcess process : processes) {
            if (process.index() >= first && process.firstSafepoint() <= frames.index(frames.end() - 1)) {
                var marker = new ValueMarker(
                        time.of(frames.positionOf(process.firstSafepoint())),
                        new Color(theme.quiet),
                        new BasicStroke(1));
                marker.setLabel(processes.size() <= MOST_NAMED_PROCESSES ? FindingText.nameOf(process) : null);
                marker.setLabelFont(font);
                marker.setLabelPaint(new Color(theme.text));
                marker.setLabelBackgroundColor(new Color(theme.canvas));
                marker.setLabelAnchor(RectangleAnchor.TOP_RIGHT);
                marker.setLabelTextAnchor(TextAnchor.TOP_LEFT);
                plot.addDomainMarker(marker);
            }
        }
    }

    /** As {@link #lines}, with the area under the first of them tinted. */
    JFreeChart filled(List<Series> all, TimeAxis time, NumberAxis up, String whenEmpty) {
        JFreeChart chart = lines(all, time, up, whenEmpty);
        if (!all.isEmpty()) {
            var area = new XYAreaRenderer();
            area.setSeriesPaint(0, new Color(0x30000000 | all.get(0).ink().in(theme), true));
            area.setDefaultSeriesVisibleInLegend(false);
            chart.getXYPlot().setDataset(1, dataOf(apart(all.subList(0, 1), time)));
            chart.getXYPlot().setRenderer(1, area);
        }
        return chart;
    }

    /** A chart for comparing runs, each timed from its own start. */
    JFreeChart sinceStart(List<Series> all, NumberAxis up) {
        return chart(dataOf(all), sinceStartAxis(dataOf(all)), up, lineRenderer(all), "No collections yet.");
    }

    /** For changes in bytes, with a dot at each snapshot. */
    JFreeChart sinceFirstSnapshot(List<Series> all) {
        XYLineAndShapeRenderer renderer = lineRenderer(all);
        double dot = font.getSize() / 2.0;
        for (int series = 0; series < all.size(); series++) {
            renderer.setSeriesShapesVisible(series, true);
            renderer.setSeriesShape(series, new Ellipse2D.Double(-dot / 2, -dot / 2, dot, dot));
        }
        JFreeChart chart = chart(dataOf(all), unitAxis(" s"), axis("Growth", true), renderer, "");
        chart.getLegend().setPosition(RectangleEdge.TOP);
        return chart;
    }

    private NumberAxis sinceStartAxis(XYSeriesCollection seconds) {
        boolean isLong = Optional.ofNullable(seconds.getDomainBounds(false))
                .filter(range -> range.getUpperBound() >= 4 * 3600)
                .isPresent();
        NumberAxis axis = fractionAxis("Time since the first safepoint (" + (isLong ? "hours" : "s") + ")");
        if (isLong) {
            var hours = new TickUnits();
            IntStream.range(0, 16)
                    .forEach(power ->
                            hours.add(new NumberTickUnit(3600.0 * (1 << power), new ScaledFormat(1 / 3600.0, ""))));
            axis.setStandardTickUnits(hours);
        }
        return axis;
    }

    JFreeChart empty(String message) {
        return chart(new XYSeriesCollection(), axis("", false), axis("", false), new XYLineAndShapeRenderer(), message);
    }

    /** Pauses are dots, and stalls are triangles. */
    JFreeChart pauses(List<Series> pauses, List<Series> stalls, TimeAxis time, PauseStatistics statistics) {
        List<Series> all = Stream.concat(pauses.stream(), stalls.stream()).toList();
        XYSeriesCollection data = dataOf(all);
        var renderer = new XYLineAndShapeRenderer(false, true);
        double dot = font.getSize() / 2.2;
        for (int series = 0; series < all.size(); series++) {
            renderer.setSeriesPaint(series, new Color(all.get(series).ink().in(theme)));
            renderer.setSeriesShape(
                    series,
                    series < pauses.size()
                            ? new Ellipse2D.Double(-dot / 2, -dot / 2, dot, dot)
                            : ShapeUtils.createUpTriangle((float) dot * 0.6f));
        }
        NumberAxis up = unitAxis(" ms");
        if (Optional.ofNullable(data.getRangeBounds(false))
                .filter(pausesMs -> pausesMs.getUpperBound() >= 2000)
                .isPresent()) {
            up.setNumberFormatOverride(new ScaledFormat(1e-3, " s"));
        }
        up.setUpperMargin(0.12);
        return chart(
                data,
                timeAxis(time, data, 0.01),
                up,
                renderer,
                whyNoPauses(time.index().run(), statistics));
    }

    /** Draws the median and the 99th percentile across a chart of pauses. */
    JFreeChart withPercentiles(JFreeChart pauses, PauseStatistics statistics) {
        if (statistics.count() > 0) {
            LegendItemCollection items = pauses.getXYPlot().getLegendItems();
            addLevel(pauses, items, "Median", statistics.median(), 2);
            addLevel(pauses, items, "99%", statistics.p99(), 7);
            pauses.getXYPlot().setFixedLegendItems(items);
        }
        return pauses;
    }

    /** One chart over another, on one axis of time. */
    JFreeChart stacked(JFreeChart upper, JFreeChart lower) {
        ValueAxis time = lower.getXYPlot().getDomainAxis();
        time.setRange(
                Range.combine(time.getRange(), upper.getXYPlot().getDomainAxis().getRange()));
        var plot = new CombinedDomainXYPlot(time);
        plot.setGap(font.getSize());
        plot.add(upper.getXYPlot(), 5);
        plot.add(lower.getXYPlot(), 2);
        JFreeChart chart = dressed(plot);
        chart.getLegend().setPosition(RectangleEdge.TOP);
        chart.getLegend().setHorizontalAlignment(HorizontalAlignment.RIGHT);
        return chart;
    }

    /** An axis with the unit on every tick, since a short chart has no room for an axis label. */
    NumberAxis unitAxis(String unit) {
        NumberAxis axis = fractionAxis("");
        var format = new DecimalFormat("#,##0.###", DecimalFormatSymbols.getInstance(Locale.ROOT));
        format.setPositiveSuffix(unit);
        axis.setNumberFormatOverride(format);
        return axis;
    }

    private NumberAxis fractionAxis(String label) {
        NumberAxis axis = axis(label, false);
        axis.setStandardTickUnits(NumberAxis.createStandardTickUnits(Locale.ROOT));
        axis.setAutoRangeMinimumSize(0.01);
        return axis;
    }

    private XYLineAndShapeRenderer lineRenderer(List<Series> all) {
        var renderer = new XYLineAndShapeRenderer(true, false);
        renderer.setDrawSeriesLineAsPath(true);
        for (int at = 0; at < all.size(); at++) {
            Series series = all.get(at);
            float[] dashes = series.ink().equals(Series.LIMIT) ? new float[] {2, 5} : null;
            renderer.setSeriesPaint(at, new Color(series.ink().in(theme)));
            renderer.setSeriesStroke(
                    at,
                    new BasicStroke(
                            font.getSize2D() / (series.points().getItemCount() > 300 ? 12 : 8),
                            BasicStroke.CAP_ROUND,
                            BasicStroke.JOIN_ROUND,
                            1,
                            dashes,
                            0));
            renderer.setSeriesShapesVisible(at, series.points().getItemCount() == 1);
        }
        return renderer;
    }

    private static XYSeriesCollection dataOf(List<Series> all) {
        var data = new XYSeriesCollection();
        all.forEach(series -> data.addSeries(series.points()));
        return data;
    }

    JFreeChart bars(XYSeries series, double width, int colour, NumberAxis across, NumberAxis up) {
        var renderer = new XYBarRenderer();
        renderer.setBarPainter(new StandardXYBarPainter());
        renderer.setShadowVisible(false);
        renderer.setSeriesPaint(0, new Color(colour));
        across.setAutoRangeIncludesZero(false);
        across.setLowerMargin(0);
        across.setUpperMargin(0);
        return chart(
                new XYBarDataset(new XYSeriesCollection(series), width),
                across,
                up,
                renderer,
                "This stream has no values in used tiles at this safepoint.");
    }

    NumberAxis axis(String label, boolean inBytes) {
        var axis = new NumberAxis(label.isEmpty() ? null : label);
        axis.setStandardTickUnits(inBytes ? byteTicks() : NumberAxis.createIntegerTickUnits(Locale.ROOT));
        axis.setAutoRangeMinimumSize(1);
        return dressed(axis);
    }

    NumberAxis names(List<String> names) {
        var axis = new SymbolAxis(null, names.stream().map(Printable::line).toArray(String[]::new));
        axis.setGridBandsVisible(false);
        return dressed(axis);
    }

    /** The axis covers all frames, so that the cursor is always on it, and any data points beyond them. */
    private ValueAxis timeAxis(TimeAxis time, XYSeriesCollection data, double margin) {
        ValueAxis axis;
        if (time.unit() == TimeAxis.Unit.CLOCK) {
            axis = new DateAxis(time.label(), TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
        } else {
            var numbers = new NumberAxis(time.label());
            numbers.setStandardTickUnits(
                    time.unit() == TimeAxis.Unit.SAFEPOINTS
                            ? NumberAxis.createIntegerTickUnits(Locale.ROOT)
                            : NumberAxis.createStandardTickUnits(Locale.ROOT));
            numbers.setAutoRangeIncludesZero(false);
            axis = numbers;
        }
        FrameIndex frames = time.index().frames();
        Range range = data.getDomainBounds(false);
        if (frames.size() > 0) {
            range = Range.expandToInclude(
                    Range.expandToInclude(range, time.of(frames.first())), time.of(frames.end() - 1));
        }
        if (range != null) {
            // A date axis counts whole milliseconds, and an axis must not have zero length.
            double least = time.unit() == TimeAxis.Unit.CLOCK || range.getLength() == 0 ? 1 : 0;
            double room = Math.max(least, range.getLength() * margin);
            axis.setRange(new Range(range.getLowerBound() - room, range.getUpperBound() + room));
        }
        return dressed(axis);
    }

    private static String whyNoPauses(Run run, PauseStatistics statistics) {
        if (run.traits().origin() == RunTraits.Origin.GCSPY) {
            return "No pauses here. A pause lasts from an event named like \"start\" to one named like \"end\".";
        }
        return statistics.known() ? "No pauses here." : "The source does not give its pauses.";
    }

    private void addLevel(JFreeChart chart, LegendItemCollection items, String name, long micros, float dash) {
        var colour = new Color(theme.quiet);
        var dashes = new BasicStroke(1, BasicStroke.CAP_BUTT, BasicStroke.JOIN_BEVEL, 1, new float[] {dash, 3}, 0);
        chart.getXYPlot().addRangeMarker(new ValueMarker(micros / 1000.0, colour, dashes));
        items.add(new LegendItem(
                name + " " + NumberText.duration(micros),
                null,
                null,
                null,
                new Line2D.Double(-7, 0, 7, 0),
                dashes,
                colour));
    }

    private JFreeChart chart(
            XYDataset data, ValueAxis across, NumberAxis up, XYItemRenderer renderer, String whenEmpty) {
        var plot = new XYPlot(data, across, up, renderer);
        plot.setBackgroundPaint(null);
        plot.setOutlineVisible(false);
        plot.setDomainGridlinesVisible(false);
        plot.setRangeGridlinePaint(new Color(theme.line));
        plot.setRangeGridlineStroke(new BasicStroke(0.5f));
        plot.setNoDataMessage(whenEmpty);
        plot.setNoDataMessageFont(font);
        plot.setNoDataMessagePaint(new Color(theme.text));
        return dressed(plot);
    }

    private JFreeChart dressed(XYPlot plot) {
        var chart = new JFreeChart(null, font, plot, true);
        chart.setBackgroundPaint(new Color(theme.canvas));
        chart.setPadding(new RectangleInsets(4, 2, 0, font.getSize()));
        chart.getLegend().setBackgroundPaint(null);
        chart.getLegend().setItemFont(font);
        chart.getLegend().setItemLabelPadding(new RectangleInsets(1, 3, 1, 8));
        chart.getLegend().setItemPaint(new Color(theme.text));
        chart.getLegend().setPosition(RectangleEdge.RIGHT);
        return chart;
    }

    private <A extends ValueAxis> A dressed(A axis) {
        axis.setLabelFont(font);
        axis.setLabelInsets(new RectangleInsets(0, 0, 0, 3));
        axis.setTickLabelFont(font);
        axis.setLabelPaint(new Color(theme.quiet));
        axis.setTickLabelPaint(new Color(theme.quiet));
        axis.setAxisLinePaint(new Color(theme.line));
        axis.setTickMarkPaint(new Color(theme.line));
        return axis;
    }

    private static TickUnits byteTicks() {
        var units = new TickUnits();
        IntStream.range(0, 60).forEach(power -> units.add(new ByteTick(1L << power)));
        return units;
    }

    private static final class ByteTick extends NumberTickUnit {
        private static final long serialVersionUID = 1;

        ByteTick(long size) {
            super((double) size);
        }

        @Override
        public String valueToString(double value) {
            return Bytes.text((long) value);
        }
    }
}
