package org.heapspy.window.inspector;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.BitSet;
import org.heapspy.paint.Pixels;
import org.heapspy.paint.TileGrid;
import org.heapspy.paint.TileRaster;
import org.heapspy.paint.TileShading;
import org.heapspy.session.Selection;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.PaintedComponent;
import org.jspecify.annotations.Nullable;

/** The tiles on both sides of one, at a size that shows their shapes whatever the zoom. A click selects. */
final class Magnifier extends PaintedComponent {
    private static final long serialVersionUID = 1;
    private static final int PITCH = 26;

    private transient @Nullable TileShading shading;
    private transient BitSet markers = new BitSet();
    private int centre;

    Magnifier(Selection selection) {
        super("Magnifier");
        setPreferredSize(UIScale.scale(new Dimension(PITCH, PITCH + 6)));
        listen(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                if (shading != null) {
                    Span tiles = tiles(shading);
                    selection.select(new Selection.Tile(
                            shading.space().id(),
                            Math.min(tiles.to() - 1, tiles.from() + event.getX() / UIScale.scale(PITCH))));
                }
            }
        });
    }

    void show(TileShading shown, int tile, BitSet marked) {
        shading = shown;
        centre = tile;
        markers = marked;
        repaint();
    }

    @Override
    protected void draw(Graphics2D g) {
        TileShading shown = shading;
        if (shown != null) {
            Span tiles = tiles(shown);
            int pitch = toDevice(UIScale.scale(PITCH));
            var pixels = new Pixels(tiles.size() * pitch, pitch);
            TileRaster.paintShapes(
                    pixels, shown, tiles, new TileGrid(tiles.size(), tiles.size(), pitch, pitch, 1), markers);
            inDevicePixels(g, device -> {
                device.drawImage(pixels.image(), 0, 0, null);
                device.setColor(new Color(shown.choices().theme().text));
                device.fillRect((centre - tiles.from()) * pitch, pitch + pitch / 12, pitch - pitch / 12, pitch / 9);
            });
        }
    }

    private Span tiles(TileShading shown) {
        int count = Math.max(1, getWidth() / UIScale.scale(PITCH));
        return new Span(0, count)
                .movedTo(centre - count / 2, new Span(0, shown.space().tiles()));
    }
}
