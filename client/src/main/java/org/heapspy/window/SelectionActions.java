package org.heapspy.window;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.heapspy.browse.HeapSearch;
import org.heapspy.model.CollectorState;
import org.heapspy.model.Frame;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Space;
import org.heapspy.objects.ObjectView;
import org.heapspy.session.MainPicture;
import org.heapspy.session.Notices;
import org.heapspy.session.ObjectSelection;
import org.heapspy.session.Selection;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.text.ObjectText;
import org.heapspy.text.Printable;
import org.heapspy.timeline.Span;
import org.heapspy.window.heap.HeapPanel;
import org.heapspy.window.heap.TileLocator;
import org.heapspy.window.kit.Dialogs;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.MenuBuilder;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.objects.ObjectsCanvas;

/** What can be done to the selected tile, the markers and the time range. */
final class SelectionActions {
    private final TimelineCursor cursor;
    private final Selection selection;
    private final Notices notices;
    private final Exports exports;

    private final HeapPanel heap;
    private final ObjectSelection objects;
    private final ObjectsCanvas canvas;
    private final ViewState viewState;
    private final Runnable focusPicture;

    SelectionActions(
            TimelineCursor cursor,
            Selection selection,
            Notices notices,
            Exports exports,
            HeapPanel heap,
            ObjectSelection objects,
            ObjectsCanvas canvas,
            ViewState viewState,
            Runnable focusPicture) {
        this.focusPicture = focusPicture;
        this.objects = objects;
        this.canvas = canvas;
        this.viewState = viewState;
        this.cursor = cursor;
        this.selection = selection;
        this.notices = notices;
        this.exports = exports;
        this.heap = heap;
    }

    void fill(MenuBuilder menu) {
        menu.add(
                        new UiAction("Go to a tile or an object…", this::goToTile)
                                .key("menu G")
                                .when(() -> cursor.frame().isPresent()),
                        new UiAction("Tile to the left", () -> move(-1, 0)).key("shift LEFT"),
                        new UiAction("Tile to the right", () -> move(1, 0)).key("shift RIGHT"),
                        new UiAction("Tile above", () -> move(0, -1)).key("shift UP"),
                        new UiAction("Tile below", () -> move(0, 1)).key("shift DOWN"),
                        new UiAction("Open the tile into objects", () -> objects.open(requireNonNull(selection.tile())))
                                .key("O")
                                .when(() -> selection.tile() != null && objects.canOpenTiles()),
                        new UiAction("Copy the address", this::copyAddress)
                                .key("A")
                                .when(() -> selection.tile() != null
                                        || objects.identity().isPresent()),
                        new UiAction("Pick the object as a survivor", canvas::pickSelected)
                                .key("Y")
                                .when(() ->
                                        ObjectView.promptOf(objects.snapshot().orElse(null))
                                                == CollectorState.Prompt.PREDICT))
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

    /** Of the selected tile while tiles are on show, and otherwise of the selected object. */
    private void copyAddress() {
        Selection.Tile tile = selection.tile();
        int object = tile != null && viewState.picture() == MainPicture.TILES ? ObjectGraph.NONE : objects.object();
        OptionalLong address = OptionalLong.empty();
        if (object != ObjectGraph.NONE) {
            address = OptionalLong.of(objects.snapshot().orElseThrow().graph().address(object));
        } else if (tile != null) {
            address = cursor.frame()
                    .flatMap(frame -> frame.space(tile.spaceId()))
                    .map(space -> space.layout().addressOf(tile.index()))
                    .orElse(address);
        }
        address.ifPresentOrElse(
                known -> exports.copyText(ObjectText.address(known), "Copied " + ObjectText.address(known) + "."),
                () -> notices.show("The source gives no address for this."));
    }

    private void move(int columns, int rows) {
        if (viewState.picture().showsObjects()) {
            canvas.moveSelection(columns + rows);
        } else {
            heap.moveSelection(columns, rows);
        }
    }

    private void goToTile() {
        Frame frame = cursor.frame().orElseThrow();
        Space active = selection.activeSpace().orElseThrow();
        Dialogs.ask(
                        heap,
                        "Go to a tile or an object",
                        "An index in " + Printable.line(active.layout().name()) + ", or an address such as 0x40001000:",
                        "",
                        text -> Map.entry(text, TileLocator.find(text, frame, active)))
                .ifPresent(found -> goTo(found.getValue(), found.getKey()));
    }

    private void goTo(Selection.Tile tile, String typed) {
        selection.select(tile);
        HeapSnapshot snapshot = objects.snapshot().orElse(null);
        int named = snapshot == null ? ObjectGraph.NONE : HeapSearch.objectAt(snapshot.graph(), typed);
        if (viewState.picture().showsObjects()) {
            objects.open(tile);
        } else if (named == ObjectGraph.NONE) {
            viewState.show(MainPicture.TILES);
        }
        if (snapshot != null && named != ObjectGraph.NONE) {
            objects.browse(snapshot, named);
        } else if (snapshot != null && viewState.picture().showsObjects()) {
            IntStream.of(snapshot.graph().at(objects.from()))
                    .filter(object -> object != ObjectGraph.NONE)
                    .forEach(object -> objects.select(snapshot, object));
        }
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
        selection.light(null);
        viewState.change(options -> options.withHighlight(null));
        objects.restore(ObjectSelection.State.NOTHING);
        notices.clear();
        focusPicture.run();
    }
}
