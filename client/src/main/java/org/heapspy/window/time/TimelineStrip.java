package org.heapspy.window.time;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.image.BufferedImage;
import java.util.Optional;
import java.util.function.Supplier;
import javax.swing.SwingUtilities;
import org.heapspy.chart.TimeAxis;
import org.heapspy.chart.TimeBase;
import org.heapspy.observe.Computed;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.paint.EventMarks;
import org.heapspy.paint.Legend;
import org.heapspy.paint.Strip;
import org.heapspy.paint.Theme;
import org.heapspy.paint.TimeScale;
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
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.PaintedComponent;
import org.heapspy.window.kit.View;
import org.jspecify.annotations.Nullable;

/** Shows the whole run: heap use, event marks and the cursor. A drag moves the cursor, and Shift+drag selects a range. */
public final class TimelineStrip extends PaintedComponent implements View {
    private static final long serialVersionUID = 1;
    private static final int EVENT_BAND = 6;

    private final transient RunData runData;
    private final transient TimelineCursor cursor;
    private final transient Selection selection;
    private final transient ViewState viewState;
    private final transient Update pictureUpdate = new Update(this::requestPicture);

    private final transient BackgroundWorker<Painting> worker;
    private final transient RunData otherData;
    private final transient StripMarks marks;
    private final transient Property<Optional<Painting>> image = new Property<>(Optional.empty());

    private final transient Computed<TimeScale> columns =
            new Computed<>(() -> columnsOf(getWidth()).get());

    private record Painting(BufferedImage image, Legend legend) {}

    TimelineStrip(
            RunData runData,
            RunData otherData,
            TimelineCursor cursor,
            Selection selection,
            ViewState viewState,
            StripMarks marks,
            Tasks tasks) {
        super("Timeline");
        this.otherData = otherData;
        this.marks = marks;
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

    Optional<Legend> legend() {
        return image.get().map(Painting::legend);
    }

    private void requestPicture() {
        RunIndex index = runData.index();
        FrameIndex other = otherData.frameIndex();
        ViewOptions options = ViewOptions.plain(viewState.theme());
        var size = new Dimension(toDevice(getWidth()), toDevice(getHeight()));
        Supplier<TimeScale> pixels = columnsOf(size.width);
        int band = toDevice(UIScale.scale(EVENT_BAND));
        boolean sharesScale =
                otherData != runData && other.inBytes() == index.frames().inBytes();
        worker.submit(() -> new Painting(
                Strip.paint(
                        index,
                        pixels.get(),
                        Math.max(Strip.peak(index.frames()), sharesScale ? Strip.peak(other) : 0),
                        size,
                        band,
                        options.theme()),
                EventMarks.legend(index, options)));
    }

    @Override
    public @Nullable String getToolTipText(MouseEvent event) {
        FrameIndex frameIndex = runData.frameIndex();
        int at = positionAt(event);
        return !frameIndex.has(at)
                ? null
                : marks.textAt(event.getX(), this::xOf) + "#" + frameIndex.index(at) + " · "
                        + Printable.line(frameIndex.name(at)) + " · "
                        + MomentText.timeOf(runData.index(), frameIndex.timeMicros(at)) + " · use "
                        + NumberText.use(frameIndex.used(at), frameIndex.inBytes())
                        + "\nDrag to move the cursor, or Shift+drag to select a range";
    }

    @Override
    protected void draw(Graphics2D g) {
        Theme theme = viewState.theme();
        image.get().ifPresent(painted -> inDevicePixels(g, device -> device.drawImage(painted.image(), 0, 0, null)));
        Span range = selection.time();
        if (range != null) {
            g.setColor(new Color(0x50000000 | theme.accent, true));
            fill(g, range);
        }
        selection.lit().ifPresent(lit -> {
            g.setColor(new Color(0x24000000 | theme.caution, true));
            fill(g, lit);
        });
        if (runData.span().size() > 0) {
            int thickness = UIScale.scale(2);
            int x = Math.min(getWidth() - thickness, xOf(cursor.position()));
            g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
            marks.paint(g, theme, getWidth(), this::xOf);
            g.setColor(new Color(cursor.isInPast() ? theme.caution : theme.text));
            g.fillRect(x, 0, thickness, getHeight());
            g.fillPolygon(
                    new int[] {x - 2 * thickness, x + 3 * thickness, x + thickness / 2},
                    new int[] {0, 0, 3 * thickness},
                    3);
        }
    }

    private void fill(Graphics2D g, Span positions) {
        Span taken = columns.get().columnsOf(positions);
        g.fillRect(taken.from(), 0, taken.size(), getHeight());
    }

    /**
     * Spaces safepoints by time, like the charts. For a collector that is stepped through, spaces them evenly, so that
     * each is easy to click.
     */
    private Supplier<TimeScale> columnsOf(int width) {
        RunIndex index = runData.index();
        var span = new Span(index.frames().first(), index.frames().end());
        boolean isStepped =
                runData.isSimulated() || index.run().traits().origin().describesItself();
        boolean isCompared = otherData != runData;
        return () -> isStepped
                ? TimeScale.even(span, width)
                : TimeScale.byTime(span, width, new TimeAxis(index, TimeBase.bestFor(index, isCompared))::of);
    }

    private int xOf(int position) {
        return (int) columns.get().placeOf(position);
    }

    private int positionAt(MouseEvent event) {
        return columns.get().nearest(event.getX() * getWidth() / (getWidth() - 1.0));
    }
}
