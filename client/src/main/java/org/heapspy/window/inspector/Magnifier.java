package org.heapspy.window.inspector;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.BitSet;
import java.util.Optional;
import org.heapspy.observe.Property;
import org.heapspy.paint.Pixels;
import org.heapspy.paint.TileGrid;
import org.heapspy.paint.TileRaster;
import org.heapspy.paint.TileShading;
import org.heapspy.session.Selection;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.PaintedComponent;

/** Shows a tile and its neighbours, large enough to show their shapes at any zoom. A click selects a tile. */
final class Magnifier extends PaintedComponent {
    private static final long serialVersionUID = 1;
    private static final int PITCH = 26;

    private final transient Property<Optional<Contents>> contents = new Property<>(Optional.empty());

    private record Contents(TileShading shading, int centre, BitSet markers) {}

    Magnifier(Selection selection) {
        super("Magnifier");
        setPreferredSize(UIScale.scale(new Dimension(PITCH, PITCH + 6)));
        listen(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                Contents shown = contents.get().orElse(null);
                if (shown != null) {
                    Span tiles = tiles(shown);
                    selection.select(new Selection.Tile(
                            shown.shading().space().id(),
                            Math.min(tiles.to() - 1, tiles.from() + event.getX() / UIScale.scale(PITCH))));
                }
            }
        });
    }

    void show(TileShading shown, int tile, BitSet marked) {
        contents.set(Optional.of(new Contents(shown, tile, marked)));
    }

    @Override
    protected void draw(Graphics2D g) {
        Contents shown = contents.get().orElse(null);
        if (shown != null) {
            Span tiles = tiles(shown);
            int pitch = toDevice(UIScale.scale(PITCH));
            var pixels = new Pixels(tiles.size() * pitch, pitch);
            TileRaster.paintShapes(
                    pixels,
                    shown.shading(),
                    tiles,
                    new TileGrid(tiles.size(), tiles.size(), pitch, pitch, 1),
                    shown.markers());
            inDevicePixels(g, device -> {
                device.drawImage(pixels.image(), 0, 0, null);
                device.setColor(new Color(shown.shading().options().theme().text));
                device.fillRect(
                        (shown.centre() - tiles.from()) * pitch, pitch + pitch / 12, pitch - pitch / 12, pitch / 9);
            });
        }
    }

    private Span tiles(Contents shown) {
        int count = Math.max(1, getWidth() / UIScale.scale(PITCH));
        return new Span(0, count)
                .movedTo(
                        shown.centre() - count / 2,
                        new Span(0, shown.shading().space().tiles()));
    }
}
