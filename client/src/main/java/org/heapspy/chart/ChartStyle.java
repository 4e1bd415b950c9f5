package org.heapspy.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.heapspy.model.Bytes;
import org.heapspy.paint.Theme;
import org.heapspy.text.NumberText;
import org.heapspy.text.Printable;
import org.heapspy.timeline.PauseStatistics;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.axis.TickUnits;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.XYBarDataset;
import org.jfree.data.xy.XYDataset;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** Dresses JFreeChart's plots in a theme. */
record ChartStyle(Theme theme, Font font) {
    JFreeChart lines(XYSeriesCollection data, String across, boolean inBytes) {
        var renderer = new XYLineAndShapeRenderer(true, false);
        for (int series = 0; series < data.getSeriesCount(); series++) {
            renderer.setSeriesPaint(series, new Color(theme.legible(theme.hue(series))));
            renderer.setSeriesStroke(
                    series, new BasicStroke(font.getSize2D() / 8, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
            renderer.setSeriesShapesVisible(series, data.getItemCount(series) == 1);
        }
        return chart(data, timeAxis(across), axis("", inBytes), renderer, "Nothing to chart here yet.");
    }

    JFreeChart pauses(XYSeriesCollection data, TimeAxis time, PauseStatistics statistics) {
        var renderer = new XYLineAndShapeRenderer(false, true);
        double dot = font.getSize() / 2.0;
        renderer.setSeriesPaint(0, new Color(theme.accent));
        renderer.setSeriesShape(0, new Ellipse2D.Double(-dot / 2, -dot / 2, dot, dot));
        NumberAxis across = timeAxis(time.label());
        NumberAxis up = axis("ms", false);
        up.setStandardTickUnits(NumberAxis.createStandardTickUnits(Locale.ROOT));
        if (time.marks().size() > 1) {
            across.setRange(time.of(time.marks().first()), Math.nextUp((float)
                    time.of(time.marks().end() - 1)));
        }
        JFreeChart chart = chart(
                data,
                across,
                up,
                renderer,
                "No pauses here. A pause lasts from an event named like \"start\" to one named like \"end\".");
        if (statistics.count() > 0) {
            LegendItemCollection items = chart.getXYPlot().getLegendItems();
            addLevel(chart, items, "Median", statistics.median(), 2);
            addLevel(chart, items, "95%", statistics.p95(), 1);
            addLevel(chart, items, "99%", statistics.p99(), 3);
            chart.getXYPlot().setFixedLegendItems(items);
        }
        return chart;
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

    private NumberAxis timeAxis(String label) {
        var axis = new NumberAxis(label);
        axis.setStandardTickUnits(NumberAxis.createStandardTickUnits(Locale.ROOT));
        axis.setAutoRangeIncludesZero(false);
        axis.setLowerMargin(0);
        axis.setUpperMargin(0);
        return dressed(axis);
    }

    private void addLevel(JFreeChart chart, LegendItemCollection items, String name, long micros, int hue) {
        var colour = new Color(theme.legible(theme.hue(hue)));
        var dashes = new BasicStroke(1, BasicStroke.CAP_BUTT, BasicStroke.JOIN_BEVEL, 1, new float[] {4, 4}, 0);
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
            XYDataset data, NumberAxis across, NumberAxis up, XYItemRenderer renderer, String whenEmpty) {
        var plot = new XYPlot(data, across, up, renderer);
        plot.setBackgroundPaint(null);
        plot.setOutlineVisible(false);
        plot.setDomainGridlinesVisible(false);
        plot.setRangeGridlinePaint(new Color(theme.line));
        plot.setRangeGridlineStroke(new BasicStroke(0.5f));
        plot.setNoDataMessage(whenEmpty);
        plot.setNoDataMessageFont(font);
        plot.setNoDataMessagePaint(new Color(theme.text));
        var chart = new JFreeChart(null, font, plot, true);
        chart.setBackgroundPaint(new Color(theme.canvas));
        chart.setPadding(new RectangleInsets(4, 2, 0, font.getSize()));
        chart.getLegend().setBackgroundPaint(null);
        chart.getLegend().setItemFont(font);
        chart.getLegend().setItemPaint(new Color(theme.text));
        chart.getLegend().setPosition(RectangleEdge.RIGHT);
        return chart;
    }

    private NumberAxis dressed(NumberAxis axis) {
        axis.setLabelFont(font);
        axis.setLabelInsets(RectangleInsets.ZERO_INSETS);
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
