package org.heapspy.window.tabs;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.JComponent;
import javax.swing.JScrollPane;
import org.heapspy.model.Counts;
import org.heapspy.model.Limits;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.paint.ViewOptions;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.session.SourceState;
import org.heapspy.session.Tasks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.text.TileText;
import org.heapspy.window.kit.Chooser;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.TableData;
import org.heapspy.window.kit.TableView;
import org.heapspy.window.kit.Widgets;

/** A row for each tile of a space, and a column for each stream. Sorting is done on another thread. */
public final class TilesTab implements Tab {
    private static final int FIXED_COLUMNS = 2;

    private final SourceState source;
    private final RunData runData;
    private final Selection selection;
    private final Exports exports;
    private final SpaceChoice spaces;
    private final TableView table;
    private final JScrollPane pane;
    private final Chooser sorter;
    private final BackgroundWorker<Sorted> worker;
    private final Update rowsUpdate = Update.of(this::space, space -> space.ifPresent(this::requestRows));
    private final Update selectionUpdate = Update.onChange(this::selectedInTable, tile -> revealSelection());
    private final Property<Optional<Sorted>> shown = new Property<>(Optional.empty());
    private final Property<Integer> sortStream = new Property<>(ViewOptions.NONE);
    private final Property<Boolean> descending = new Property<>(false);

    private record Sorted(Space space, int[] tiles) {}

    public TilesTab(
            SourceState source,
            RunData runData,
            TimelineCursor cursor,
            Selection selection,
            Tasks tasks,
            Exports exports) {
        this.source = source;
        this.runData = runData;
        this.selection = selection;
        this.exports = exports;
        spaces = new SpaceChoice(cursor, selection, "Space of the table");
        table = new TableView(
                "Table of tiles",
                row -> shown.get()
                        .ifPresent(rows ->
                                selection.select(new Selection.Tile(rows.space().id(), rows.tiles()[row]))));
        pane = Widgets.scrolling(table);
        worker = tasks.worker("table", this::show);
        sorter = Widgets.chooser("Order of the table", chosen -> {
            sortStream.set(chosen == 0 ? ViewOptions.NONE : (chosen - 1) / 2);
            descending.set(chosen % 2 == 1);
        });
        table.onHeading(column -> {
            int stream = Math.max(ViewOptions.NONE, column - FIXED_COLUMNS);
            descending.set(stream != sortStream.get() || !descending.get());
            sortStream.set(stream);
        });
    }

    @Override
    public String title() {
        return "Tiles";
    }

    @Override
    public boolean hasData() {
        return source.isLive() || runData.span().size() > 0;
    }

    @Override
    public JComponent content() {
        return pane;
    }

    @Override
    public List<JComponent> controls() {
        return List.of(
                sorter,
                spaces.component(),
                Widgets.menuButton("Export the tiles", "save", () -> exports.tableItems(table, "tiles", table.data())));
    }

    @Override
    public void refresh() {
        rowsUpdate.refresh();
        selectionUpdate.refresh();
    }

    private Optional<Space> space() {
        return spaces.current();
    }

    private void requestRows(Space space) {
        int stream = sortStream.get() < space.streams().size() ? sortStream.get() : ViewOptions.NONE;
        boolean downwards = descending.get();
        int direction = downwards ? 1 : 2;
        Stream<String> orders = space.layout().streams().stream()
                .flatMap(each -> Stream.of("Most " + each.name(), "Least " + each.name()));
        sorter.setItems(
                Stream.concat(Stream.of("In tile order"), orders).toList(),
                stream == ViewOptions.NONE ? 0 : 2 * stream + direction);
        worker.submit(() -> new Sorted(space, order(space, stream, downwards)));
    }

    private Optional<Selection.Tile> selectedInTable() {
        return Optional.ofNullable(selection.tile())
                .filter(tile -> shown.get()
                        .filter(rows -> rows.space().id() == tile.spaceId())
                        .isPresent());
    }

    private void revealSelection() {
        table.select(selectedRow(), true);
    }

    private void show(Sorted rows) {
        shown.set(Optional.of(rows));
        Space space = rows.space();
        int[] tiles = rows.tiles();
        List<TableData.Field> fields = new ArrayList<>(List.of(
                TableData.Field.counts("Tile", row -> tiles[row]),
                TableData.Field.words(
                        "Name",
                        row -> (space.layout().tileNames().get(tiles[row]).strip() + " "
                                        + TileText.state(space, tiles[row]))
                                .strip())));
        for (int position = 0; position < space.streams().size(); position++) {
            StreamLayout stream = space.layout().streams().get(position);
            StreamData data = space.streams().get(position);
            IntPredicate known = row -> space.isUsed(tiles[row]) && data.has(tiles[row]);
            IntFunction<String> valueText =
                    value -> stream.isEnum() ? TileText.enumName(stream, value) : Counts.text(value);
            IntFunction<String> text = row -> known.test(row) ? valueText.apply(data.value(tiles[row])) : "";
            if (stream.isEnum()) {
                fields.add(TableData.Field.words(stream.name(), text));
            } else {
                fields.add(new TableData.Field(
                        stream.name() + (stream.countsBytes() ? " (bytes)" : ""),
                        true,
                        row -> known.test(row) ? data.value(tiles[row]) : null,
                        text));
            }
        }
        table.show(new TableData(fields, tiles.length), selectedRow());
    }

    private int selectedRow() {
        Selection.Tile tile = selection.tile();
        Sorted rows = shown.get().orElse(null);
        if (tile == null || rows == null || tile.spaceId() != rows.space().id()) {
            return -1;
        }
        return IntStream.range(0, rows.tiles().length)
                .filter(row -> rows.tiles()[row] == tile.index())
                .findFirst()
                .orElse(-1);
    }

    /** Each tile rides in the low bits of its key, so one primitive sort does. Tiles with no value go last. */
    private static int[] order(Space space, int stream, boolean downwards) {
        if (stream == ViewOptions.NONE) {
            return IntStream.range(0, space.tiles()).toArray();
        }
        StreamData data = space.streams().get(stream);
        long sign = downwards ? -1 : 1;
        return IntStream.range(0, space.tiles())
                .mapToLong(tile ->
                        (!space.isUsed(tile) || !data.has(tile) ? 1L << 32 : sign * data.value(tile)) * Limits.TILES
                                + tile)
                .sorted()
                .mapToInt(key -> Math.floorMod(key, Limits.TILES))
                .toArray();
    }
}
