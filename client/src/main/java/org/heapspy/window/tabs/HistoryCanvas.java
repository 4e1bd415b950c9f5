package org.heapspy.window.tabs;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Color;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.MouseWheelEvent;
import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.Optional;
import org.heapspy.model.Counts;
import org.heapspy.model.Space;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.paint.History;
import org.heapspy.paint.Pixels;
import org.heapspy.paint.Theme;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.session.Tasks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.PaintedComponent;
import org.jspecify.annotations.Nullable;

/** The history picture. A click moves the cursor and selects the tile, a drag or the wheel pans, and Ctrl+wheel zooms. */
public final class HistoryCanvas extends PaintedComponent {
    private static final long serialVersionUID = 1;
    private static final long SLICE_NANOS = 40_000_000;

    private final transient RunData runData;
    private final transient TimelineCursor cursor;
    private final transient Selection selection;
    private final transient ViewState viewState;
    private final transient History history;
    private final transient BackgroundWorker<Painting> worker;
    private final transient Update pictureUpdate = new Update(this::requestPicture);
    private final transient Property<Optional<Painting>> painting = new Property<>(Optional.empty());
    private final transient Property<Optional<Span>> zoomedTime = new Property<>(Optional.empty());
    private final transient Property<Optional<Span>> zoomedTiles = new Property<>(Optional.empty());
    private final transient Property<Integer> spaceId = new Property<>(-1);
    private final transient Property<Integer> widest = new Property<>(0);

    private record Painting(History.View view, BufferedImage image, BufferedImage events, boolean complete) {}

    HistoryCanvas(RunData runData, TimelineCursor cursor, Selection selection, ViewState viewState, Tasks tasks) {
        super("History");
        this.runData = runData;
        this.cursor = cursor;
        this.selection = selection;
        this.viewState = viewState;
        history = new History(runData.timeline());
        worker = tasks.worker("history", painted -> {
            painting.set(Optional.of(painted));
            if (!painted.complete()) {
                pictureUpdate.invalidate();
            }
        });
        setToolTipText("");
        var mouse = new Mouse();
        listen(mouse);
        addMouseWheelListener(mouse);
    }

    /** The bounds of the picture, without its labels. */
    public Rectangle area() {
        int left = getFontMetrics(getFont()).stringWidth("#000000") + UIScale.scale(28);
        return new Rectangle(
                left,
                UIScale.scale(4),
                Math.max(1, getWidth() - left - UIScale.scale(10)),
                Math.max(1, getHeight() - getFontMetrics(getFont()).getHeight() - UIScale.scale(7)));
    }

    @Override
    public @Nullable String getToolTipText(MouseEvent event) {
        Painting shown = painting.get().orElse(null);
        return shown == null || !area().contains(event.getPoint())
                ? null
                : "Tile " + shown.view().tiles().at(across(event)) + " at "
                        + label(shown.view().time().at(down(event)))
                        + "\nClick to go there. Ctrl+wheel zooms time, and Ctrl+Shift+wheel zooms tiles.";
    }

    Span time() {
        return zoomedTime
                .get()
                .map(zoomed -> zoomed.movedTo(zoomed.from(), runData.span()))
                .orElseGet(selection::timeRange);
    }

    void fit() {
        zoomedTime.set(Optional.empty());
        zoomedTiles.set(Optional.empty());
    }

    void zoomAtCursor(double factor) {
        Selection.Tile tile = selection.tile();
        zoomTime(factor, shareOf(time(), cursor.position()));
        if (factor > 1 || (tile != null && tile.spaceId() == spaceId.get())) {
            zoomTiles(factor, tile == null ? 0.5 : shareOf(tiles(), tile.index()));
        }
    }

    void show(Space space) {
        if (space.id() != spaceId.get()) {
            spaceId.set(space.id());
            widest.set(0);
            zoomedTiles.set(Optional.empty());
        }
        widest.set(Math.max(widest.get(), space.tiles()));
        pictureUpdate.refresh();
    }

    private void requestPicture() {
        Rectangle area = area();
        var view = new History.View(
                spaceId.get(),
                viewState.options().withChanges(false),
                tiles(),
                time(),
                toDevice(area.width),
                toDevice(area.height));
        RunIndex index = runData.index();
        if (widest.get() > 0) {
            worker.submit(() -> paint(view, index));
        }
    }

    @Override
    protected void draw(Graphics2D g) {
        Theme theme = viewState.theme();
        fillBackground(g, theme.canvas);
        Rectangle area = area();
        FontMetrics metrics = g.getFontMetrics();
        g.setColor(new Color(theme.quiet));
        Painting shown = painting.get().orElse(null);
        if (shown == null || widest.get() == 0) {
            g.drawString("The history appears here once this space has tiles.", area.x, area.y + area.height / 2);
            return;
        }
        History.View view = shown.view();
        int gap = UIScale.scale(6);
        int bottom = area.y + area.height;
        g.drawString(label(view.time().from()), UIScale.scale(10), area.y + metrics.getAscent());
        g.drawString(label(view.time().to() - 1), UIScale.scale(10), bottom - metrics.getDescent());
        String last = "tile " + Counts.text(view.tiles().to() - 1);
        String key = "Tiles across and time down"
                + (view.stride() > 1 ? ", one safepoint in " + Counts.text(view.stride()) : "")
                + ", in the colours of the heap and the timeline";
        int baseline = bottom + metrics.getAscent() + UIScale.scale(2);
        g.drawString("tile " + Counts.text(view.tiles().from()), area.x, baseline);
        g.drawString(last, area.x + area.width - metrics.stringWidth(last), baseline);
        g.drawString(
                metrics.stringWidth(key) < area.width * 0.75 ? key : "",
                area.x + (area.width - metrics.stringWidth(key)) / 2,
                baseline);
        g.drawImage(shown.image(), area.x, area.y, area.width, area.height, null);
        g.drawImage(shown.events(), area.x - 2 * gap, area.y, gap, area.height, null);
        g.setColor(new Color(theme.text));
        if (view.time().has(cursor.position())) {
            g.fillRect(
                    area.x - 2 * gap,
                    area.y + (int) (shareOf(view.time(), cursor.position()) * area.height),
                    area.width + 2 * gap,
                    UIScale.scale(1));
        }
        Selection.Tile tile = selection.tile();
        if (tile != null && tile.spaceId() == spaceId.get() && view.tiles().has(tile.index())) {
            g.fillRect(
                    area.x + (int) (shareOf(view.tiles(), tile.index()) * area.width),
                    area.y,
                    UIScale.scale(1),
                    area.height);
        }
    }

    private Painting paint(History.View view, RunIndex index) throws IOException {
        long start = System.nanoTime();
        BufferedImage image = history.paint(view, () -> System.nanoTime() - start > SLICE_NANOS);
        var events = new Pixels(1, view.height());
        events.clear(view.options().theme().canvas);
        History.paintEvents(events.image().createGraphics(), new Rectangle(1, view.height()), index, view);
        return new Painting(view, image, events.image(), history.isComplete(view));
    }

    private Span tiles() {
        return zoomedTiles.get().orElse(new Span(0, widest.get()));
    }

    private void zoomTime(double factor, double around) {
        Span zoomed = time().zoomed(factor, around, runData.span());
        zoomedTime.set(zoomed.equals(runData.span()) ? Optional.empty() : Optional.of(zoomed));
    }

    private void zoomTiles(double factor, double around) {
        Span zoomed = tiles().zoomed(factor, around, new Span(0, widest.get()));
        zoomedTiles.set(zoomed.size() == widest.get() ? Optional.empty() : Optional.of(zoomed));
    }

    private String label(int position) {
        return Inputs.read(() -> {
            FrameIndex frameIndex = runData.frameIndex();
            return "#" + (frameIndex.has(position) ? frameIndex.index(position) : position);
        });
    }

    private double across(MouseEvent event) {
        return (event.getX() - area().getX()) / area().width;
    }

    private double down(MouseEvent event) {
        return (event.getY() - area().getY()) / area().height;
    }

    private static double shareOf(Span span, int at) {
        return Math.max(0, Math.min(1, (at + 0.5 - span.from()) / Math.max(1, span.size())));
    }

    private final class Mouse extends MouseAdapter {
        private Point2D grabbed = new Point2D.Double();

        @Override
        public void mousePressed(MouseEvent event) {
            grabbed = new Point2D.Double(
                    tiles().from() + across(event) * tiles().size(), time().from() + down(event) * time().size());
        }

        @Override
        public void mouseDragged(MouseEvent event) {
            zoomedTiles.set(zoomedTiles
                    .get()
                    .map(zoomed -> zoomed.movedTo(
                            (int) (grabbed.getX() - across(event) * tiles().size()), new Span(0, widest.get()))));
            zoomedTime.set(zoomedTime
                    .get()
                    .map(zoomed ->
                            zoomed.movedTo((int) (grabbed.getY() - down(event) * time().size()), runData.span())));
        }

        @Override
        public void mouseClicked(MouseEvent event) {
            Painting shown = painting.get().orElse(null);
            if (shown != null && widest.get() > 0) {
                cursor.moveTo(shown.view().time().at(down(event)));
                selection.select(
                        new Selection.Tile(spaceId.get(), shown.view().tiles().at(across(event))));
            }
        }

        @Override
        public void mouseWheelMoved(MouseWheelEvent event) {
            double factor = Math.pow(1.5, event.getPreciseWheelRotation());
            boolean zooms = event.isControlDown() || event.isMetaDown();
            if (zooms && event.isShiftDown()) {
                zoomTiles(factor, across(event));
            } else if (zooms) {
                zoomTime(factor, down(event));
            } else {
                zoomedTime.set(zoomedTime
                        .get()
                        .map(zoomed -> zoomed.movedTo(
                                zoomed.from() + event.getWheelRotation() * Math.max(1, zoomed.size() / 8),
                                runData.span())));
            }
        }
    }
}
