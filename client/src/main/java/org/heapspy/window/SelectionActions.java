package org.heapspy.window;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.session.Selection;
import org.heapspy.session.Session;
import org.heapspy.text.Printable;
import org.heapspy.timeline.Span;
import org.heapspy.window.heap.HeapPanel;
import org.heapspy.window.heap.TileLocator;
import org.heapspy.window.kit.Dialogs;
import org.heapspy.window.kit.MenuBuilder;
import org.heapspy.window.kit.UiAction;

/** What can be done to the selected tile, the markers and the time range. */
final class SelectionActions {
    private final Session session;
    private final Selection selection;
    private final HeapPanel heap;

    SelectionActions(Session session, HeapPanel heap) {
        this.session = session;
        this.heap = heap;
        selection = session.selection();
    }

    void fill(MenuBuilder menu) {
        menu.add(
                        new UiAction("Go to a tile…", this::goToTile)
                                .key("menu G")
                                .when(() -> session.frame().isPresent()),
                        new UiAction("Tile to the left", () -> heap.moveSelection(-1, 0)).key("shift LEFT"),
                        new UiAction("Tile to the right", () -> heap.moveSelection(1, 0)).key("shift RIGHT"),
                        new UiAction("Tile above", () -> heap.moveSelection(0, -1)).key("shift UP"),
                        new UiAction("Tile below", () -> heap.moveSelection(0, 1)).key("shift DOWN"))
                .separator()
                .add(
                        new UiAction("Mark or unmark the tile", () -> mark(false))
                                .key("M")
                                .when(() -> selection.tile() != null),
                        new UiAction("Mark up to the tile", () -> mark(true))
                                .key("shift M")
                                .when(() -> selection.tile() != null),
                        new UiAction("Clear the markers", selection::clearMarkers)
                                .key("menu M")
                                .when(selection::hasMarkers))
                .separator()
                .add(
                        new UiAction(
                                        "Start the time range here",
                                        () -> selection.setTime(Span.between(
                                                session.cursor().position(),
                                                session.timeRange().to() - 1)))
                                .key("COMMA"),
                        new UiAction(
                                        "End the time range here",
                                        () -> selection.setTime(Span.between(
                                                session.timeRange().from(),
                                                session.cursor().position())))
                                .key("PERIOD"))
                .separator()
                .add(new UiAction("Clear the selection", this::clearSelection).key("ESCAPE"));
    }

    private void goToTile() {
        Frame frame = session.frame().orElseThrow();
        Space active = session.activeSpace().orElseThrow();
        Dialogs.ask(
                        heap,
                        "Go to a tile",
                        "An index in " + Printable.line(active.layout().name()) + ", or an address such as 0x40001000:",
                        "",
                        text -> TileLocator.find(text, frame, active))
                .ifPresent(selection::select);
    }

    /** With {@code fromMarker}, the range goes back to the nearest marker before the tile, or else on to the next. */
    private void mark(boolean fromMarker) {
        Selection.Tile tile = requireNonNull(selection.tile());
        BitSet marked = selection.markers(tile.spaceId());
        int before = marked.previousSetBit(tile.index());
        int other =
                !fromMarker || marked.isEmpty() ? tile.index() : before >= 0 ? before : marked.nextSetBit(tile.index());
        selection.mark(
                tile.spaceId(), marked, Span.between(other, tile.index()), fromMarker || !marked.get(tile.index()));
    }

    private void clearSelection() {
        selection.select(null);
        selection.setTime(null);
        session.tell("");
        heap.requestFocusInWindow();
    }
}
