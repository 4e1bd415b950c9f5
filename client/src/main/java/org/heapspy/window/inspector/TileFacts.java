package org.heapspy.window.inspector;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.heapspy.model.Counts;
import org.heapspy.model.Space;
import org.heapspy.model.StreamLayout;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.paint.TileShading;
import org.heapspy.paint.ViewOptions;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.LoadedFrame;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.session.Tasks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.text.TileText;
import org.heapspy.window.kit.View;
import org.jspecify.annotations.Nullable;

/** The inspector's section on a tile: its name, its neighbours, and its values with their recent history. */
final class TileFacts implements View {
    final FactList list = new FactList("Tile");

    private final TimelineCursor cursor;
    private final Selection selection;
    private final ViewState viewState;
    private final Magnifier magnifier;
    private final Map<Integer, Sparkline> sparklines = new HashMap<>();
    private final TileHistory history;
    private final BackgroundWorker<TileHistory.Values> worker;
    private final Update factsUpdate = new Update(this::showFacts);
    private final Update historyUpdate = new Update(this::requestHistory);
    private final Property<Optional<TileHistory.Values>> recent = new Property<>(Optional.empty());

    TileFacts(RunData runData, TimelineCursor cursor, Selection selection, ViewState viewState, Tasks tasks) {
        this.cursor = cursor;
        this.selection = selection;
        this.viewState = viewState;
        magnifier = new Magnifier(selection);
        history = new TileHistory(runData.timeline());
        worker = tasks.worker("tile's history", values -> recent.set(Optional.of(values)));
    }

    @Override
    public void refresh() {
        historyUpdate.refresh();
        factsUpdate.refresh();
    }

    private void requestHistory() {
        Selection.Tile selected = selection.tile();
        LoadedFrame shown = selected == null ? null : cursor.shown();
        if (selected != null && shown != null) {
            int position = shown.position();
            worker.submit(() -> history.read(selected, position));
        }
    }

    /** Shows the selected tile, or else the tile under the mouse. */
    private void showFacts() {
        Selection.Tile tile = selection.tile() == null ? selection.hovered() : selection.tile();
        showTile(
                tile == null
                        ? null
                        : cursor.frame()
                                .flatMap(frame -> frame.space(tile.spaceId()))
                                .orElse(null),
                tile);
    }

    private void showTile(@Nullable Space space, Selection.@Nullable Tile tile) {
        if (space == null || tile == null) {
            list.show("No tile selected", "Click a tile to follow it, or drag to mark a range.");
            return;
        }
        int index = tile.index();
        String title = TileText.title(space.layout(), index);
        if (index >= space.tiles()) {
            list.show(title, "At this safepoint the space has only " + Counts.text(space.tiles(), "tile") + ".");
            return;
        }
        magnifier.show(
                new TileShading(space, viewState.options(), viewState.baseline()),
                index,
                selection.markers(space.id()));
        List<Fact> facts = new ArrayList<>();
        facts.add(Fact.paragraph((space.layout().nameOf(index).strip() + "\n"
                                + space.layout().blockInfo())
                        .strip())
                .with(magnifier));
        facts.add(Fact.paragraph(TileText.state(space, index)));
        for (int position = 0; position < space.streams().size(); position++) {
            String value = space.isUsed(index) ? TileText.value(space, position, index) : "–";
            facts.add(Fact.of(labelOf(space, position), value)
                    .with(tile.equals(selection.tile()) ? sparkline(space, position, tile) : null));
        }
        list.show(title, facts);
    }

    private Sparkline sparkline(Space space, int position, Selection.Tile tile) {
        ViewOptions options = viewState.options().withClassic(false);
        StreamLayout stream = space.layout().streams().get(position);
        int colour = options.colour(space.layout(), position);
        Sparkline line = sparklines.computeIfAbsent(position, Sparkline::new);
        line.show(
                recent.get()
                        .filter(values -> values.tile().equals(tile))
                        .map(values -> values.of(position))
                        .orElse(new double[0]),
                value -> stream.isEnum()
                                && value >= 0
                                && value < stream.enumNames().size()
                        ? options.colour(space.layout(), stream, value)
                        : colour,
                viewState.theme());
        return line;
    }

    static String labelOf(Space space, int position) {
        String label = TileText.label(space.layout().streams().get(position));
        return label.isBlank() ? "Stream " + position : label;
    }
}
