package org.heapspy.window.tabs;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.Optional;
import org.heapspy.chart.Charts;
import org.heapspy.chart.Plot;
import org.heapspy.chart.TimeAxis;
import org.heapspy.chart.TimeBase;
import org.heapspy.model.Frame;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.paint.Theme;
import org.heapspy.paint.ViewOptions;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.session.Tasks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.PaintedComponent;
import org.jfree.chart.ChartRenderingInfo;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.ui.RectangleEdge;

/** A chart that is drawn in the background. On a time axis, a click moves the cursor and a drag selects a range. */
public final class ChartCanvas extends PaintedComponent {
    private static final long serialVersionUID = 1;

    private final transient TimelineCursor cursor;
    private final transient Selection selection;
    private final transient ViewState viewState;
    private final transient Charts charts;
    private final transient BackgroundWorker<Drawing> worker;
    private final transient Update chartUpdate = new Update(this::requestChart);
    private final transient Property<Plot> shownPlot = new Property<>(new Plot.HeapUsed());
    private final transient Property<TimeBase> timeBase = new Property<>(TimeBase.UPTIME);
    private final transient Property<Optional<Drawing>> drawing = new Property<>(Optional.empty());
    private final transient Property<Integer> dragFrom = new Property<>(-1);
    private final transient Property<Integer> dragTo = new Property<>(0);

    private record Drawing(Plot plot, JFreeChart chart, TimeAxis time, BufferedImage image, Rectangle2D area) {
        /** Whether the axis is this run's time. An overlay's axis is shared by several runs. */
        boolean hasTime() {
            return plot.isOverTime() && !(plot instanceof Plot.Overlay);
        }

        double placeAt(int x) {
            return chart.getXYPlot().getDomainAxis().java2DToValue(x, area, RectangleEdge.BOTTOM);
        }

        int xOf(double place) {
            return (int) chart.getXYPlot().getDomainAxis().valueToJava2D(place, area, RectangleEdge.BOTTOM);
        }
    }

    ChartCanvas(
            RunData runData,
            TimelineCursor cursor,
            Selection selection,
            ViewState viewState,
            Tasks tasks,
            String name) {
        super(name);
        this.cursor = cursor;
        this.selection = selection;
        this.viewState = viewState;
        charts = new Charts(runData.timeline());
        worker = tasks.worker("chart", drawn -> drawing.set(Optional.of(drawn)));
        listen(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                dragFrom.set(event.getX());
                dragTo.set(dragFrom.get());
            }

            @Override
            public void mouseDragged(MouseEvent event) {
                dragTo.set(event.getX());
            }

            @Override
            public void mouseReleased(MouseEvent event) {
                drawing.get().ifPresent(shown -> pick(shown, dragFrom.get(), event.getX()));
                dragFrom.set(-1);
            }
        });
    }

    /** Empty until the first chart has been drawn. */
    public Optional<JFreeChart> chart() {
        return drawing.get().map(Drawing::chart);
    }

    /**
     * The pixels from the first safepoint to the last. Gives the whole plot instead if a range is selected, or if the
     * safepoints take too little of the plot to click between.
     */
    Optional<Span> timeExtent() {
        return drawing.get()
                .filter(shown -> shown.time().index().frames().size() > 1)
                .map(shown -> {
                    FrameIndex frames = shown.time().index().frames();
                    var run = new Span(
                            shown.xOf(shown.time().of(frames.first())),
                            shown.xOf(shown.time().of(frames.end() - 1)) + 1);
                    return selection.time() == null
                                    && 4 * run.size() > shown.area().getWidth()
                            ? run
                            : new Span((int) shown.area().getMinX(), (int)
                                    shown.area().getMaxX());
                });
    }

    void show(Plot plot, TimeBase base) {
        shownPlot.set(plot);
        timeBase.set(base);
        chartUpdate.refresh();
    }

    private void requestChart() {
        Plot plot = shownPlot.get();
        // Depend on either the frame or the index, so that a change to the other does not redraw the chart.
        Frame frame = plot.isOverTime() ? null : cursor.frame().orElse(null);
        var time = new TimeAxis(plot.isOverTime() ? selection.index() : Inputs.peek(selection::index), timeBase.get());
        ViewOptions options = viewState.options();
        Dimension size = getSize();
        double scale = deviceScale();
        Font font = getFont();
        if (size.width > 0 && size.height > 0) {
            worker.submit(() -> render(plot, charts.make(plot, frame, time, options, font), time, size, scale));
        }
    }

    @Override
    protected void draw(Graphics2D g) {
        Theme theme = viewState.theme();
        fillBackground(g, theme.canvas);
        Drawing shown = drawing.get().orElse(null);
        if (shown == null) {
            return;
        }
        inDevicePixels(g, device -> device.drawImage(shown.image(), 0, 0, null));
        Rectangle area = shown.area().getBounds();
        int position = cursor.position();
        Selection.Tile tile = selection.tile();
        FrameIndex lit = shown.time().index().frames().limitedTo(selection.lit().orElse(new Span(0, 0)));
        if (shown.hasTime() && lit.size() > 0) {
            int from = shown.xOf(shown.time().of(lit.first()));
            int width = shown.xOf(shown.time().of(lit.end() - 1)) - from + UIScale.scale(4);
            g.setColor(new Color(0x14000000 | theme.caution, true));
            g.fillRect(from - UIScale.scale(2), area.y, width, area.height);
            g.setColor(new Color(theme.caution));
            g.fillRect(from - UIScale.scale(2), area.y, width, UIScale.scale(2));
        }
        g.setColor(new Color(theme.text));
        if (shown.hasTime() && shown.time().index().frames().has(position)) {
            g.fillRect(shown.xOf(shown.time().of(position)), area.y, UIScale.scale(1), area.height);
        } else if (shown.plot() instanceof Plot.AlongSpace along && tile != null && tile.spaceId() == along.spaceId()) {
            g.fillRect(shown.xOf(tile.index()), area.y, UIScale.scale(1), area.height);
        }
        if (dragFrom.get() >= 0 && shown.hasTime()) {
            g.setColor(new Color(0x50000000 | theme.accent, true));
            g.fillRect(
                    Math.min(dragFrom.get(), dragTo.get()),
                    area.y,
                    Math.abs(dragTo.get() - dragFrom.get()),
                    area.height);
        }
    }

    private void pick(Drawing shown, int fromX, int toX) {
        TimeAxis time = shown.time();
        if (shown.plot() instanceof Plot.AlongSpace along) {
            selection.select(new Selection.Tile(along.spaceId(), (int) Math.max(
                    0, Math.round(shown.placeAt(Math.min(toX, (int) shown.area().getMaxX() - 1))))));
        } else if (shown.hasTime() && shown.time().index().frames().size() > 0) {
            if (Math.abs(toX - fromX) < UIScale.scale(5)) {
                cursor.moveTo(time.nearest(shown.placeAt(toX)));
            } else {
                selection.setTime(Span.between(time.nearest(shown.placeAt(fromX)), time.nearest(shown.placeAt(toX))));
            }
        }
    }

    private static Drawing render(Plot plot, JFreeChart chart, TimeAxis time, Dimension size, double scale) {
        var info = new ChartRenderingInfo(null);
        BufferedImage image = chart.createBufferedImage(
                (int) (size.width * scale), (int) (size.height * scale), size.width, size.height, info);
        return new Drawing(plot, chart, time, image, info.getPlotInfo().getDataArea());
    }
}
