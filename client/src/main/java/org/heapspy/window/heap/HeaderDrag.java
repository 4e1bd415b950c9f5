package org.heapspy.window.heap;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Cursor;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import javax.swing.JLabel;

/** Resizes a space and the space above it when the user drags the header between them. */
final class HeaderDrag extends MouseAdapter {
    private final SpacePanel panel;
    private final Supplier<List<SpacePanel>> open;
    private final HeapLayout heapLayout;
    private int lastY;

    /** {@code open} gives the spaces that are not collapsed, from the top down. */
    HeaderDrag(SpacePanel panel, Supplier<List<SpacePanel>> open, HeapLayout heapLayout) {
        this.open = open;
        this.heapLayout = heapLayout;
        this.panel = panel;
    }

    @Override
    public void mouseEntered(MouseEvent event) {
        panel.header.setCursor(
                open.get().indexOf(panel) > 0 ? Cursor.getPredefinedCursor(Cursor.N_RESIZE_CURSOR) : null);
        Arrays.stream(panel.header.getComponents())
                .filter(part -> !(part instanceof JLabel))
                .forEach(part -> part.setCursor(Cursor.getDefaultCursor()));
    }

    @Override
    public void mousePressed(MouseEvent event) {
        lastY = event.getYOnScreen();
        open.get()
                .forEach(each -> heapLayout.setHeight(
                        each.canvas.spaceId(),
                        Math.max(0, each.canvas.getHeight() - UIScale.scale(HeapPanel.LEAST_TILES_HEIGHT))));
    }

    @Override
    public void mouseDragged(MouseEvent event) {
        int at = open.get().indexOf(panel);
        if (at > 0) {
            int above = open.get().get(at - 1).canvas.spaceId();
            int own = panel.canvas.spaceId();
            int moved =
                    Math.max(-heapLayout.height(above), Math.min(heapLayout.height(own), event.getYOnScreen() - lastY));
            heapLayout.setHeight(above, heapLayout.height(above) + moved);
            heapLayout.setHeight(own, heapLayout.height(own) - moved);
            lastY += moved;
        }
    }
}
