package org.heapspy.window;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.session.Notices;
import org.heapspy.session.Selection;
import org.heapspy.session.TimelineCursor;
import org.heapspy.text.Printable;
import org.heapspy.timeline.Span;
import org.heapspy.window.heap.HeapPanel;
import org.heapspy.window.heap.TileLocator;
import org.heapspy.window.kit.Dialogs;
import org.heapspy.window.kit.MenuBuilder;
import org.heapspy.window.kit.UiAction;

/** What can be done to the selected tile, the markers and the time range. */
final class SelectionActions {
    private final TimelineCursor cursor;
    private final Selection selection;
    private final Notices notices;

    private final HeapPanel heap;

    SelectionActions(TimelineCursor cursor, Selection selection, Notices notices, HeapPanel heap) {
        this.cursor = cursor;
        this.selection = selection;
        this.notices = notices;
        this.heap = heap;
    }

    void fill(MenuBuilder menu) {
        menu.add(
                        new UiAction("Go to a tile…", this::goToTile)
                                .key("menu G")
                                .when(() -> cursor.frame().isPresent()),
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
                                                cursor.position(),
                                                selection.timeRange().to() - 1)))
                                .key("COMMA"),
                        new UiAction(
                                        "End the time range here",
                                        () -> selection.setTime(Span.between(
                                                selection.timeRange().from(), cursor.position())))
                                .key("PERIOD"))
                .separator()
                .add(new UiAction("Clear the selection", this::clearSelection).key("ESCAPE"));
    }

    private void goToTile() {
        Frame frame = cursor.frame().orElseThrow();
        Space active = selection.activeSpace().orElseThrow();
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
        int marker = before >= 0 ? before : marked.nextSetBit(tile.index());
        int other = fromMarker && marker >= 0 ? marker : tile.index();
        selection.mark(
                tile.spaceId(), marked, Span.between(other, tile.index()), fromMarker || !marked.get(tile.index()));
    }

    private void clearSelection() {
        selection.select(null);
        selection.setTime(null);
        notices.clear();
        heap.requestFocusInWindow();
    }
}
