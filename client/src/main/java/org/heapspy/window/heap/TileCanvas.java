package org.heapspy.window.heap;

import com.formdev.flatlaf.util.UIScale;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.MouseEvent;
import java.awt.geom.AffineTransform;
import java.util.BitSet;
import java.util.OptionalInt;
import javax.swing.JScrollBar;
import org.heapspy.model.Space;
import org.heapspy.observe.Computed;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.paint.Pixels;
import org.heapspy.paint.Theme;
import org.heapspy.paint.TileGrid;
import org.heapspy.paint.TileRaster;
import org.heapspy.paint.TileShading;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.Breakpoints;
import org.heapspy.session.Selection;
import org.heapspy.text.TileText;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.BreakpointMaker;
import org.heapspy.window.kit.Controls;
import org.heapspy.window.kit.PaintedComponent;
import org.jspecify.annotations.Nullable;

/** Paints the tiles of one space, and outlines the selected and the hovered tile. */
public final class TileCanvas extends PaintedComponent {
    private static final long serialVersionUID = 1;

    private final transient Selection selection;
    private final transient Zoom zoom;
    private final JScrollBar scrollBar;
    private final transient Update rasterUpdate = new Update(this::paintRaster);
    private final transient Property<TileShading> shading;
    private final transient TileWork work =
            new TileWork(new BackgroundWorker<>("raster", () -> 0, Runnable::run, failure -> {}));
    private final transient Computed<TileGrid> grid = new Computed<>(this::fitGrid);

    private final transient Property<Pixels> pixels = new Property<>(new Pixels(1, 1));

    TileCanvas(
            Selection selection,
            Breakpoints breakpoints,
            BreakpointMaker breakpointMaker,
            Zoom zoom,
            Property<TileShading> shading,
            JScrollBar scrollBar) {
        super("Tiles of " + shading.get().space().layout().name());
        this.selection = selection;
        this.zoom = zoom;
        this.shading = shading;
        this.scrollBar = scrollBar;
        setOpaque(true);
        setFocusable(true);
        setToolTipText("");
        listen(new TileMouse(selection, breakpoints, breakpointMaker, this));
        scrollBar.addAdjustmentListener(event -> repaint());
    }

    /** Where a tile is, in this component's coordinates. */
    public Rectangle boundsOf(int tile) {
        Rectangle cell = grid().cellOf(tile, Controls.value(scrollBar));
        return AffineTransform.getScaleInstance(1 / deviceScale(), 1 / deviceScale())
                .createTransformedShape(cell)
                .getBounds();
    }

    @Override
    public @Nullable String getToolTipText(MouseEvent event) {
        OptionalInt tile = tileAt(event.getPoint());
        return tile.isPresent() ? TileText.info(space(), tile.getAsInt()).strip() : null;
    }

    Space space() {
        return shading.get().space();
    }

    TileGrid grid() {
        return grid.get();
    }

    boolean isAtLargest() {
        return zoom.isAtLimit(grid(), deviceScale());
    }

    Span inView() {
        return grid().visible(Controls.value(scrollBar), toDevice(getHeight()));
    }

    int spaceId() {
        return Inputs.read(() -> space().id());
    }

    int tiles() {
        return Inputs.read(() -> space().tiles());
    }

    OptionalInt tileAt(Point point) {
        OptionalInt first = grid().tileAt(toDevice(point.x), toDevice(point.y), Controls.value(scrollBar));
        return first.isEmpty() || grid().tilesPerCell() == 1
                ? first
                : OptionalInt.of(TileRaster.shownIn(shading.get(), grid(), inView(), first.getAsInt()));
    }

    int nearestTile(Point point) {
        return grid().nearest(toDevice(point.x), toDevice(point.y), Controls.value(scrollBar));
    }

    void reveal(int tile) {
        int row = grid().rowOf(tile);
        scrollBar.setValue(Math.max(Math.min(Controls.value(scrollBar), row), row - scrollBar.getVisibleAmount() + 1));
    }

    /** Scrolls so that the tile's row is at {@code y}. */
    void anchor(int tile, int y) {
        fitScrollBar();
        scrollBar.setValue(grid().rowOf(tile) - toDevice(y) / grid().cellHeight());
    }

    /** Returns false if all rows fit, so that there is nothing to scroll. */
    boolean scroll(int notches) {
        scrollBar.setValue(Controls.value(scrollBar) + notches * scrollBar.getUnitIncrement());
        return scrollBar.isVisible();
    }

    @Override
    protected void draw(Graphics2D g) {
        fitScrollBar();
        rasterUpdate.refresh();
        if (deviceScale() % 1 != 0 || !fits(pixels.get())) {
            fillBackground(g, shading.get().options().canvas());
        }
        inDevicePixels(g, device -> {
            device.drawImage(pixels.get().image(), 0, 0, null);
            Theme theme = shading.get().options().theme();
            ring(device, Inputs.read(() -> indexHere(selection.hovered())), theme.quiet, 1);
            ring(device, Inputs.read(() -> indexHere(selection.tile())), theme.canvas, 3);
            ring(device, Inputs.read(() -> indexHere(selection.tile())), theme.text, 2);
        });
    }

    private void paintRaster() {
        TileShading looks = shading.get();
        TileGrid cells = grid();
        int firstRow = Controls.value(scrollBar);
        BitSet markers = selection.markers(spaceId());
        int tiles = inView().size();
        Pixels old = Inputs.peek(pixels::get);
        // Reuse the displayed image only when painting on the Swing thread, or a half-painted image could be shown.
        Pixels into = fits(old) && TileWork.isDoneAtOnce(tiles)
                ? old
                : new Pixels(toDevice(getWidth()), toDevice(getHeight()));
        work.run(
                tiles,
                () -> {
                    TileRaster.paint(into, looks, cells, firstRow, markers);
                    return into;
                },
                pixels::set);
    }

    private boolean fits(Pixels picture) {
        return picture.width() == toDevice(getWidth()) && picture.height() == toDevice(getHeight());
    }

    private TileGrid fitGrid() {
        return zoom.grid(tiles(), toDevice(getWidth()), toDevice(getHeight()), deviceScale());
    }

    void fitScrollBar() {
        int height = toDevice(getHeight());
        int rowsInView = Math.max(1, Math.min(grid().rows(), height / grid().cellHeight()));
        scrollBar.setValues(
                Math.min(Controls.value(scrollBar), Math.max(0, grid().rows() - rowsInView)),
                rowsInView,
                0,
                Math.max(rowsInView, grid().rows()));
        scrollBar.setUnitIncrement(Math.max(1, rowsInView / 6));
        scrollBar.setBlockIncrement(rowsInView);
        scrollBar.setVisible(rowsInView < grid().rows());
    }

    private void ring(Graphics2D device, int tile, int rgb, int thickness) {
        if (tile >= 0 && tile < space().tiles()) {
            Rectangle cell = grid().cellOf(tile, Controls.value(scrollBar));
            // Enlarge the ring around a tiny tile, so that it stays visible.
            int growth = Math.max(0, toDevice(UIScale.scale(12)) - cell.height) / 2;
            cell.grow(growth, growth);
            device.setColor(new Color(rgb));
            device.setStroke(new BasicStroke(toDevice(UIScale.scale(thickness))));
            device.drawRect(cell.x, cell.y, cell.width - 1, cell.height - 1);
        }
    }

    private int indexHere(Selection.@Nullable Tile tile) {
        return tile != null && tile.spaceId() == space().id() ? tile.index() : -1;
    }
}
