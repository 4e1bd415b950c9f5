package org.heapspy.window.heap;

import com.formdev.flatlaf.util.UIScale;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.MouseEvent;
import java.awt.geom.AffineTransform;
import java.util.BitSet;
import java.util.OptionalInt;
import javax.swing.JScrollBar;
import org.heapspy.model.Space;
import org.heapspy.paint.Pixels;
import org.heapspy.paint.Theme;
import org.heapspy.paint.TileGrid;
import org.heapspy.paint.TileRaster;
import org.heapspy.paint.TileShading;
import org.heapspy.session.Selection;
import org.heapspy.session.Session;
import org.heapspy.text.TileText;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.PaintedComponent;
import org.heapspy.window.kit.Watch;
import org.jspecify.annotations.Nullable;

/** The tiles of one space, with the selection over them. */
public final class TileCanvas extends PaintedComponent {
    private static final long serialVersionUID = 1;

    private final transient Session session;
    private final transient Zoom zoom;
    private final JScrollBar scrollBar;
    private final transient Watch rasterInputs = new Watch();
    private final transient Watch overlayInputs = new Watch();
    private transient TileShading shading;
    private transient TileGrid grid = new TileGrid(0, 1, 1, 1, 1);
    private transient Pixels pixels = new Pixels(1, 1);

    TileCanvas(Session session, Zoom zoom, TileShading shading, JScrollBar scrollBar) {
        super("Tiles of " + shading.space().layout().name());
        this.session = session;
        this.zoom = zoom;
        this.shading = shading;
        this.scrollBar = scrollBar;
        setOpaque(true);
        setFocusable(true);
        setToolTipText("");
        listen(new TileMouse(session, this));
        scrollBar.addAdjustmentListener(event -> repaint());
    }

    /** Where a tile is, in this component's coordinates. */
    public Rectangle boundsOf(int tile) {
        Rectangle cell = grid.cellOf(tile, scrollBar.getValue());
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
        return shading.space();
    }

    TileGrid grid() {
        return grid;
    }

    boolean isAtLargest() {
        return zoom.isAtLimit(grid, deviceScale());
    }

    Span inView() {
        return grid.visible(scrollBar.getValue(), toDevice(getHeight()));
    }

    void show(TileShading shown) {
        shading = shown;
        regrid();
        if (overlayInputs.changed(
                shading,
                grid,
                own(session.selection().tile()),
                own(session.selection().hovered()),
                markers())) {
            repaint();
        }
    }

    OptionalInt tileAt(Point point) {
        OptionalInt first = grid.tileAt(toDevice(point.x), toDevice(point.y), scrollBar.getValue());
        return first.isEmpty() || grid.tilesPerCell() == 1
                ? first
                : OptionalInt.of(TileRaster.shownIn(shading, grid, inView(), first.getAsInt()));
    }

    int nearestTile(Point point) {
        return grid.nearest(toDevice(point.x), toDevice(point.y), scrollBar.getValue());
    }

    void reveal(int tile) {
        int row = grid.rowOf(tile);
        scrollBar.setValue(Math.max(Math.min(scrollBar.getValue(), row), row - scrollBar.getVisibleAmount() + 1));
    }

    /** Scrolls so that a tile's row is at a height. */
    void anchor(int tile, int y) {
        regrid();
        scrollBar.setValue(grid.rowOf(tile) - toDevice(y) / grid.cellHeight());
    }

    /** Tells whether there was anything to scroll. */
    boolean scroll(int notches) {
        scrollBar.setValue(scrollBar.getValue() + notches * scrollBar.getUnitIncrement());
        return scrollBar.isVisible();
    }

    @Override
    protected void draw(Graphics2D g) {
        regrid();
        Dimension size = new Dimension(toDevice(getWidth()), toDevice(getHeight()));
        if (rasterInputs.changed(shading, grid, size, scrollBar.getValue(), markers())) {
            pixels = pixels.width() == size.width && pixels.height() == size.height
                    ? pixels
                    : new Pixels(size.width, size.height);
            TileRaster.paint(pixels, shading, grid, scrollBar.getValue(), markers());
        }
        if (deviceScale() % 1 != 0) {
            g.setColor(new Color(shading.choices().canvas()));
            g.fillRect(0, 0, getWidth(), getHeight());
        }
        inDevicePixels(g, device -> {
            device.drawImage(pixels.image(), 0, 0, null);
            Theme theme = shading.choices().theme();
            ring(device, own(session.selection().hovered()), theme.quiet, 1);
            ring(device, own(session.selection().tile()), theme.canvas, 3);
            ring(device, own(session.selection().tile()), theme.text, 2);
        });
    }

    private void regrid() {
        int height = toDevice(getHeight());
        grid = zoom.grid(space().tiles(), toDevice(getWidth()), height, deviceScale());
        int rowsInView = Math.max(1, Math.min(grid.rows(), height / grid.cellHeight()));
        scrollBar.setValues(
                Math.min(scrollBar.getValue(), Math.max(0, grid.rows() - rowsInView)),
                rowsInView,
                0,
                Math.max(rowsInView, grid.rows()));
        scrollBar.setUnitIncrement(Math.max(1, rowsInView / 6));
        scrollBar.setBlockIncrement(rowsInView);
        scrollBar.setVisible(rowsInView < grid.rows());
    }

    private void ring(Graphics2D device, int tile, int rgb, int thickness) {
        if (tile >= 0 && tile < space().tiles()) {
            Rectangle cell = grid.cellOf(tile, scrollBar.getValue());
            // A ring must be seen around a tile of one pixel too.
            int growth = Math.max(0, toDevice(UIScale.scale(12)) - cell.height) / 2;
            cell.grow(growth, growth);
            device.setColor(new Color(rgb));
            device.setStroke(new BasicStroke(toDevice(UIScale.scale(thickness))));
            device.drawRect(cell.x, cell.y, cell.width - 1, cell.height - 1);
        }
    }

    private int own(Selection.@Nullable Tile tile) {
        return tile != null && tile.spaceId() == space().id() ? tile.index() : -1;
    }

    private BitSet markers() {
        return session.selection().markers(space().id());
    }
}
