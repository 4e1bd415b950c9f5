package org.heapspy.window.inspector;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.heapspy.model.Counts;
import org.heapspy.model.Space;
import org.heapspy.paint.TileShading;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.LoadedFrame;
import org.heapspy.session.Selection;
import org.heapspy.session.Session;
import org.heapspy.text.TileText;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Watch;
import org.jspecify.annotations.Nullable;

/** One tile: its name, its neighbours, and each of its values with their recent history. */
final class TileFacts implements View {
    final FactList list = new FactList("Tile");

    private final Session session;
    private final Magnifier magnifier;
    private final Map<Integer, Sparkline> sparklines = new HashMap<>();
    private final TileHistory trail;
    private final BackgroundWorker<TileHistory.Values> worker;
    private final Watch inputs = new Watch();
    private final Watch trailInputs = new Watch();
    private TileHistory.@Nullable Values recent;

    TileFacts(Session session) {
        this.session = session;
        magnifier = new Magnifier(session.selection());
        trail = new TileHistory(session.timeline());
        worker = session.worker("tile's history", values -> recent = values);
    }

    /** It shows the selected tile, or else the one under the mouse. */
    @Override
    public void refresh() {
        LoadedFrame shown = session.cursor().shown();
        Selection.Tile selected = session.selection().tile();
        Selection.Tile tile = selected == null ? session.selection().hovered() : selected;
        if (shown != null && selected != null && trailInputs.changed(selected, shown.position())) {
            worker.submit(() -> trail.read(selected, shown.position()));
        }
        BitSet markers = session.selection().markers(tile == null ? -1 : tile.spaceId());
        if (inputs.changed(shown, tile, selected, recent, markers, session.choices(), session.pinned())) {
            showTile(
                    tile == null || shown == null
                            ? null
                            : shown.frame().space(tile.spaceId()).orElse(null),
                    tile);
        }
    }

    private void showTile(@Nullable Space space, Selection.@Nullable Tile tile) {
        if (space == null || tile == null) {
            list.show(
                    "No tile selected",
                    List.of(FactList.Fact.paragraph("Click a tile to follow it, or drag to mark a range.")));
            return;
        }
        int index = tile.index();
        String title = TileText.title(space.layout(), index);
        if (index >= space.tiles()) {
            list.show(
                    title,
                    List.of(FactList.Fact.paragraph(
                            "At this safepoint the space has only " + Counts.text(space.tiles(), "tile") + ".")));
            return;
        }
        magnifier.show(
                new TileShading(space, session.choices(), session.baseline()),
                index,
                session.selection().markers(space.id()));
        List<FactList.Fact> facts = new ArrayList<>();
        facts.add(new FactList.Fact(
                "",
                (space.layout().tileNames().get(index).strip() + "\n"
                                + space.layout().blockInfo())
                        .strip(),
                magnifier));
        facts.add(FactList.Fact.paragraph(TileText.state(space, index)));
        for (int position = 0; position < space.streams().size(); position++) {
            String value = space.isUsed(index) ? TileText.value(space, position, index) : "–";
            facts.add(new FactList.Fact(
                    labelOf(space, position),
                    value,
                    tile.equals(session.selection().tile()) ? sparkline(space, position, tile) : null));
        }
        list.show(title, facts);
    }

    private Sparkline sparkline(Space space, int position, Selection.Tile tile) {
        Sparkline line = sparklines.computeIfAbsent(position, Sparkline::new);
        line.show(
                recent != null && recent.tile().equals(tile) ? recent.of(position) : new double[0],
                session.choices().colour(space.layout(), position),
                session.choices().theme());
        return line;
    }

    static String labelOf(Space space, int position) {
        String label = TileText.label(space.layout().streams().get(position));
        return label.isBlank() ? "Stream " + position : label;
    }
}
