package org.heapspy.window.tabs;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import javax.swing.JComponent;
import org.heapspy.analysis.tables.TileColumns;
import org.heapspy.model.Counts;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.observe.Inputs;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.MainPicture;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.session.SourceState;
import org.heapspy.session.Tasks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.table.Unit;
import org.heapspy.text.TileText;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.table.Rows;
import org.heapspy.window.table.ShownColumn;

/** A row for each tile of a space, and a column for each stream. */
public final class TilesTab extends TableTab {
    private final SourceState source;
    private final RunData runData;
    private final ViewState viewState;
    private final SpaceChoice spaces;

    public TilesTab(
            SourceState source,
            RunData runData,
            TimelineCursor cursor,
            Selection selection,
            ViewState viewState,
            Tasks tasks,
            Exports exports) {
        super(TabKind.TILES, tasks, exports);
        this.source = source;
        this.runData = runData;
        this.viewState = viewState;
        spaces = new SpaceChoice(cursor, selection);
        table.syncSelection(
                () -> Optional.ofNullable(selection.tile())
                        .filter(tile -> spaces.current()
                                .filter(space -> space.id() == tile.spaceId())
                                .isPresent())
                        .map(Selection.Tile::index)
                        .orElse(Rows.NONE),
                tile -> spaces.current().ifPresent(space -> selection.select(new Selection.Tile(space.id(), tile))));
    }

    @Override
    public boolean hasData() {
        return (source.isLive() || runData.span().size() > 0) && viewState.picture() != MainPicture.CHART;
    }

    @Override
    List<JComponent> extraMenuItems() {
        return List.of(spaces.menu());
    }

    @Override
    BackgroundWorker.Job<Rows> rows() {
        Optional<Space> space = Inputs.read(spaces::current);
        return () -> Rows.of(
                        space.map(TilesTab::columnsOf).orElse(List.of()),
                        space.map(Space::tiles).orElse(0),
                        "This space has no tiles at this safepoint. Step forward, or choose another space in this tab's menu.")
                .withNote(space.map(shown -> shown.layout().name() + " · " + Counts.text(shown.tiles(), "tile"))
                        .orElse(""));
    }

    private static List<ShownColumn> columnsOf(Space space) {
        List<ShownColumn> columns = new ArrayList<>(List.of(
                ShownColumn.numbers(TileColumns.TILE, tile -> tile),
                ShownColumn.words(
                        "Name",
                        tile -> (space.layout().nameOf(tile).strip() + " " + TileText.state(space, tile)).strip())));
        for (int position = 0; position < space.streams().size(); position++) {
            StreamLayout stream = space.layout().streams().get(position);
            StreamData data = space.streams().get(position);
            IntPredicate known = tile -> space.isUsed(tile) && data.has(tile);
            if (stream.isEnum()) {
                columns.add(ShownColumn.words(
                        stream.name(), tile -> known.test(tile) ? stream.enumName(data.value(tile)) : ""));
            } else {
                columns.add(new ShownColumn.Numbers(
                        stream.name(),
                        stream.countsBytes() ? Unit.BYTES : Unit.COUNT,
                        tile -> known.test(tile) ? data.value(tile) : Double.NaN));
            }
        }
        return columns;
    }
}
