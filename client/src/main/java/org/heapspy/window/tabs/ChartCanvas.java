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
import org.heapspy.model.Frame;
import org.heapspy.paint.Theme;
import org.heapspy.paint.ViewOptions;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.Selection;
import org.heapspy.session.Session;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.PaintedComponent;
import org.heapspy.window.kit.Watch;
import org.jfree.chart.ChartRenderingInfo;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.ui.RectangleEdge;
import org.jspecify.annotations.Nullable;

/** A chart, drawn on another thread. Over time, a click moves the cursor and a drag selects a range. */
public final class ChartCanvas extends PaintedComponent {
    private static final long serialVersionUID = 1;

    private final transient Session session;
    private final transient Charts charts;
    private final transient BackgroundWorker<Drawing> worker;
    private final transient Watch inputs = new Watch();
    private final transient Watch overlay = new Watch();
    private transient @Nullable Drawing drawing;
    private int dragFrom = -1;
    private int dragTo;

    private record Drawing(Plot plot, JFreeChart chart, FrameIndex marks, BufferedImage image, Rectangle2D area) {
        double placeAt(int x) {
            return chart.getXYPlot().getDomainAxis().java2DToValue(x, area, RectangleEdge.BOTTOM);
        }

        int xOf(double place) {
            return (int) chart.getXYPlot().getDomainAxis().valueToJava2D(place, area, RectangleEdge.BOTTOM);
        }
    }

    ChartCanvas(Session session, String name) {
        super(name);
        this.session = session;
        charts = new Charts(session.timeline());
        worker = session.worker("chart", drawn -> drawing = drawn);
        listen(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                dragFrom = event.getX();
                dragTo = dragFrom;
            }

            @Override
            public void mouseDragged(MouseEvent event) {
                dragTo = event.getX();
            }

            @Override
            public void mouseReleased(MouseEvent event) {
                Optional.ofNullable(drawing).ifPresent(shown -> pick(shown, dragFrom, event.getX()));
                dragFrom = -1;
            }
        });
    }

    /** The chart on show. */
    public Optional<JFreeChart> chart() {
        return Optional.ofNullable(drawing).map(Drawing::chart);
    }

    void show(Plot plot, Frame frame) {
        FrameIndex marks =
                session.timeline().marks().limitedTo(session.selection().time());
        ViewOptions choices = session.choices();
        Dimension size = getSize();
        double scale = deviceScale();
        Font font = getFont();
        if (inputs.changed(plot, plot.isOverTime() ? new Span(marks.first(), marks.end()) : frame, choices, size)
                && size.width > 0
                && size.height > 0) {
            worker.submit(() -> render(plot, charts.make(plot, frame, marks, choices, font), marks, size, scale));
        }
        if (overlay.changed(
                drawing == null ? null : drawing.image(),
                session.cursor().position(),
                session.selection().tile(),
                dragFrom,
                dragTo)) {
            repaint();
        }
    }

    @Override
    protected void draw(Graphics2D g) {
        Theme theme = session.choices().theme();
        g.setColor(new Color(theme.canvas));
        g.fillRect(0, 0, getWidth(), getHeight());
        Drawing shown = drawing;
        if (shown == null) {
            return;
        }
        inDevicePixels(g, device -> device.drawImage(shown.image(), 0, 0, null));
        Rectangle area = shown.area().getBounds();
        int position = session.cursor().position();
        Selection.Tile tile = session.selection().tile();
        g.setColor(new Color(theme.text));
        if (shown.plot().isOverTime() && shown.marks().has(position)) {
            g.fillRect(shown.xOf(new TimeAxis(shown.marks()).of(position)), area.y, UIScale.scale(1), area.height);
        } else if (shown.plot() instanceof Plot.AlongSpace along && tile != null && tile.spaceId() == along.spaceId()) {
            g.fillRect(shown.xOf(tile.index()), area.y, UIScale.scale(1), area.height);
        }
        if (dragFrom >= 0 && shown.plot().isOverTime()) {
            g.setColor(new Color(0x50000000 | theme.accent, true));
            g.fillRect(Math.min(dragFrom, dragTo), area.y, Math.abs(dragTo - dragFrom), area.height);
        }
    }

    private void pick(Drawing shown, int fromX, int toX) {
        var time = new TimeAxis(shown.marks());
        if (shown.plot() instanceof Plot.AlongSpace along) {
            session.selection().select(new Selection.Tile(along.spaceId(), (int) Math.max(
                    0, Math.round(shown.placeAt(Math.min(toX, (int) shown.area().getMaxX() - 1))))));
        } else if (shown.plot().isOverTime() && shown.marks().size() > 0) {
            if (Math.abs(toX - fromX) < UIScale.scale(5)) {
                session.cursor().moveTo(time.nearest(shown.placeAt(toX)));
            } else {
                session.selection()
                        .setTime(Span.between(time.nearest(shown.placeAt(fromX)), time.nearest(shown.placeAt(toX))));
            }
        }
    }

    private static Drawing render(Plot plot, JFreeChart chart, FrameIndex marks, Dimension size, double scale) {
        var info = new ChartRenderingInfo(null);
        BufferedImage image = chart.createBufferedImage(
                (int) (size.width * scale), (int) (size.height * scale), size.width, size.height, info);
        return new Drawing(plot, chart, marks, image, info.getPlotInfo().getDataArea());
    }
}
