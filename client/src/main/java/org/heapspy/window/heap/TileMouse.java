package org.heapspy.window.heap;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Point;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import javax.swing.SwingUtilities;
import org.heapspy.session.Breakpoints;
import org.heapspy.session.Selection;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.BreakpointMaker;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;
import org.jspecify.annotations.Nullable;

/** A click selects a tile. A drag marks a range: with Shift it adds, and with Ctrl or Alt it subtracts. */
final class TileMouse extends MouseAdapter {
    private static final int DRAG_THRESHOLD = 4;

    private final Selection selection;
    private final Breakpoints breakpoints;
    private final BreakpointMaker breakpointMaker;

    private final TileCanvas canvas;
    private BitSet markedBefore = new BitSet();
    private Point pressedAt = new Point();
    private int anchor;
    private boolean dragging;

    TileMouse(Selection selection, Breakpoints breakpoints, BreakpointMaker breakpointMaker, TileCanvas canvas) {
        this.selection = selection;
        this.breakpoints = breakpoints;
        this.breakpointMaker = breakpointMaker;
        this.canvas = canvas;
    }

    @Override
    public void mouseMoved(MouseEvent event) {
        selection.hover(tileAt(event));
    }

    @Override
    public void mouseExited(MouseEvent event) {
        selection.hover(null);
    }

    @Override
    public void mousePressed(MouseEvent event) {
        canvas.requestFocusInWindow();
        pressedAt = event.getPoint();
        anchor = canvas.nearestTile(pressedAt);
        dragging = false;
        boolean keepsMarkers = event.isShiftDown() || subtracts(event);
        markedBefore = keepsMarkers ? selection.markers(canvas.space().id()) : new BitSet();
        if (keepsMarkers && SwingUtilities.isLeftMouseButton(event)) {
            markTo(event);
        } else {
            selection.select(tileAt(event));
        }
        if (SwingUtilities.isRightMouseButton(event) && selection.tile() != null) {
            showMenu(event);
        }
    }

    @Override
    public void mouseDragged(MouseEvent event) {
        dragging |= pressedAt.distance(event.getPoint()) > UIScale.scale(DRAG_THRESHOLD);
        if (dragging && SwingUtilities.isLeftMouseButton(event)) {
            markTo(event);
            canvas.reveal(canvas.nearestTile(event.getPoint()));
        }
    }

    private void markTo(MouseEvent event) {
        Span range = Span.between(anchor, canvas.nearestTile(event.getPoint()));
        int end = Math.min(canvas.space().tiles(), range.to() + canvas.grid().tilesPerCell() - 1);
        selection.mark(
                canvas.space().id(), markedBefore, new Span(Math.min(range.from(), end), end), !subtracts(event));
    }

    private void showMenu(MouseEvent event) {
        breakpointMaker
                .onSelectedTile()
                .ifPresent(change -> Widgets.popUp(
                        canvas,
                        event.getPoint(),
                        List.of(
                                new UiAction(
                                                "When did this tile last change?",
                                                () -> breakpoints.search(List.of(change), false))
                                        .menuItem(),
                                new UiAction(
                                                "When does it next change?",
                                                () -> breakpoints.search(List.of(change), true))
                                        .menuItem(),
                                new UiAction("Break when it changes", () -> breakpoints.add(change)).menuItem())));
    }

    private static boolean subtracts(MouseEvent event) {
        return event.isControlDown() || event.isAltDown();
    }

    private Selection.@Nullable Tile tileAt(MouseEvent event) {
        OptionalInt tile = canvas.tileAt(event.getPoint());
        return tile.isPresent() ? new Selection.Tile(canvas.space().id(), tile.getAsInt()) : null;
    }
}
