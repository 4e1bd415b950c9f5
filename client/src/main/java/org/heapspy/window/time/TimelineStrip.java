package org.heapspy.window.time;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.image.BufferedImage;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import javax.swing.SwingUtilities;
import org.heapspy.model.Readings;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.paint.EventMarks;
import org.heapspy.paint.Pixels;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;
import org.heapspy.paint.ViewOptions;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.session.Tasks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.text.NumberText;
import org.heapspy.text.Printable;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.PaintedComponent;
import org.heapspy.window.kit.View;
import org.jspecify.annotations.Nullable;

/** The whole run: heap use, event marks and the cursor. A drag moves the cursor, and with Shift it selects a range. */
public final class TimelineStrip extends PaintedComponent implements View {
    private static final long serialVersionUID = 1;
    private static final int EVENT_BAND = 6;

    private final transient RunData runData;
    private final transient TimelineCursor cursor;
    private final transient Selection selection;
    private final transient ViewState viewState;
    private final transient Update pictureUpdate = new Update(this::requestPicture);

    private final transient BackgroundWorker<BufferedImage> worker;
    private final transient Property<Optional<BufferedImage>> image = new Property<>(Optional.empty());

    TimelineStrip(RunData runData, TimelineCursor cursor, Selection selection, ViewState viewState, Tasks tasks) {
        super("Timeline");
        this.runData = runData;
        this.cursor = cursor;
        this.selection = selection;
        this.viewState = viewState;
        worker = tasks.worker("timeline", painted -> image.set(Optional.of(painted)));
        setPreferredSize(UIScale.scale(new Dimension(100, 40)));
        setToolTipText("");
        listen(new MouseAdapter() {
            private int anchor;

            @Override
            public void mousePressed(MouseEvent event) {
                anchor = positionAt(event);
                mouseDragged(event);
            }

            @Override
            public void mouseDragged(MouseEvent event) {
                if (event.isShiftDown() || SwingUtilities.isRightMouseButton(event)) {
                    selection.setTime(anchor == positionAt(event) ? null : Span.between(anchor, positionAt(event)));
                } else {
                    cursor.moveTo(positionAt(event));
                }
            }
        });
    }

    @Override
    public void refresh() {
        pictureUpdate.refresh();
    }

    private void requestPicture() {
        FrameIndex frameIndex = runData.frameIndex();
        Span span = runData.span();
        Theme theme = viewState.theme();
        var size = new Dimension(toDevice(getWidth()), toDevice(getHeight()));
        int band = toDevice(UIScale.scale(EVENT_BAND));
        worker.submit(() -> paint(frameIndex, span, size, band, theme));
    }

    @Override
    public @Nullable String getToolTipText(MouseEvent event) {
        FrameIndex frameIndex = runData.frameIndex();
        int at = positionAt(event);
        return !frameIndex.has(at)
                ? null
                : "#" + frameIndex.index(at) + " · " + Printable.line(frameIndex.name(at)) + " · "
                        + NumberText.duration(frameIndex.timeMicros(at)) + " · use "
                        + NumberText.use(frameIndex.used(at), frameIndex.inBytes())
                        + "\nDrag to move the cursor, or Shift+drag to select a range";
    }

    @Override
    protected void draw(Graphics2D g) {
        Theme theme = viewState.theme();
        image.get().ifPresent(painted -> inDevicePixels(g, device -> device.drawImage(painted, 0, 0, null)));
        Span range = selection.time();
        if (range != null) {
            g.setColor(new Color(0x50000000 | theme.accent, true));
            g.fillRect(xOf(range.from()), 0, Math.max(1, xOf(range.to()) - xOf(range.from())), getHeight());
        }
        if (runData.span().size() > 0) {
            int thickness = UIScale.scale(2);
            int x = Math.min(getWidth() - thickness, xOf(cursor.position() + 0.5));
            g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
            g.setColor(new Color(cursor.isInPast() ? theme.caution : theme.text));
            g.fillRect(x, 0, thickness, getHeight());
            g.fillPolygon(
                    new int[] {x - 2 * thickness, x + 3 * thickness, x + thickness / 2},
                    new int[] {0, 0, 3 * thickness},
                    3);
        }
    }

    private int xOf(double position) {
        Span span = runData.span();
        return (int) ((position - span.from()) * getWidth() / Math.max(1, span.size()));
    }

    private int positionAt(MouseEvent event) {
        return runData.span().at(event.getX() / (getWidth() - 1.0));
    }

    /** Each column shows the least and the most use among its safepoints, so that no spike is lost. */
    private static BufferedImage paint(FrameIndex frameIndex, Span span, Dimension size, int band, Theme theme) {
        var pixels = new Pixels(size.width, size.height);
        pixels.clear(theme.canvas);
        int floor = size.height - band - band / 3;
        double top = Math.max(
                        1,
                        frameIndex.positions().mapToLong(frameIndex::used).max().orElse(0))
                * 1.08;
        int[] events = EventMarks.along(frameIndex, span, size.width);
        for (int x = 0; x < size.width; x++) {
            LongSummaryStatistics use = frameIndex
                    .limitedTo(EventMarks.part(span, x, size.width))
                    .positions()
                    .mapToLong(frameIndex::used)
                    .filter(used -> used != Readings.UNKNOWN)
                    .summaryStatistics();
            if (use.getCount() > 0) {
                int most = floor - (int) (Math.max(0, use.getMax()) / top * floor);
                int least = floor - (int) (Math.max(0, use.getMin()) / top * floor);
                pixels.fill(x, least, 1, floor - least, Rgb.blend(theme.canvas, theme.accent, 0.3));
                pixels.fill(x, most - 1, 1, least - most + 1, theme.accent);
            }
            if (events[x] != ViewOptions.NONE) {
                pixels.fill(x, size.height - band, 1, band, theme.hue(events[x]));
            }
        }
        return pixels.image();
    }
}
