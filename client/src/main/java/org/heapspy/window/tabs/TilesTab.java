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
import org.heapspy.paint.ViewOptions;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.Selection;
import org.heapspy.session.Session;
import org.heapspy.text.TileText;
import org.heapspy.window.kit.Chooser;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.TableData;
import org.heapspy.window.kit.TableView;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;
import org.jspecify.annotations.Nullable;

/** A row for each tile of a space, and a column for each stream. Sorting is done on another thread. */
public final class TilesTab implements Tab {
    private static final int FIXED_COLUMNS = 2;

    private final Session session;
    private final SpaceChoice spaces;
    private final TableView table;
    private final JScrollPane pane;
    private final Chooser sorter;
    private final BackgroundWorker<Sorted> worker;
    private final Watch inputs = new Watch();
    private final Watch selected = new Watch();
    private @Nullable Sorted shown;
    private int sortStream = ViewOptions.NONE;
    private boolean descending;

    private record Sorted(Space space, int[] tiles) {}

    public TilesTab(Session session) {
        this.session = session;
        spaces = new SpaceChoice(session, "Space of the table");
        table = new TableView(
                "Table of tiles",
                row -> Optional.ofNullable(shown)
                        .ifPresent(rows -> session.selection()
                                .select(new Selection.Tile(rows.space().id(), rows.tiles()[row]))));
        pane = Widgets.scrolling(table);
        worker = session.worker("table", this::show);
        sorter = Widgets.chooser("Order of the table", chosen -> {
            sortStream = chosen == 0 ? ViewOptions.NONE : (chosen - 1) / 2;
            descending = chosen % 2 == 1;
        });
        table.onHeading(column -> {
            int stream = Math.max(ViewOptions.NONE, column - FIXED_COLUMNS);
            descending = stream != sortStream || !descending;
            sortStream = stream;
        });
    }

    @Override
    public String title() {
        return "Tiles";
    }

    @Override
    public boolean hasData() {
        return session.sourceReader().isLive() || session.timeline().span().size() > 0;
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
                Widgets.menuButton(
                        "Export the tiles",
                        "save",
                        () -> new Exports(session).tableItems(table, "tiles", table.grid())));
    }

    @Override
    public void refresh() {
        spaces.current().ifPresent(space -> {
            int stream = sortStream < space.streams().size() ? sortStream : ViewOptions.NONE;
            boolean downwards = descending;
            if (inputs.changed(space, stream, downwards)) {
                Stream<String> orders = space.layout().streams().stream()
                        .flatMap(each -> Stream.of("Most " + each.name(), "Least " + each.name()));
                sorter.offer(
                        Stream.concat(Stream.of("In tile order"), orders).toList(),
                        stream == ViewOptions.NONE ? 0 : 2 * stream + (downwards ? 1 : 2));
                worker.submit(() -> new Sorted(space, order(space, stream, downwards)));
            }
        });
        if (selected.changed(
                session.selection().tile(), shown == null ? null : shown.space().id())) {
            table.select(selectedRow(), true);
        }
    }

    private void show(Sorted rows) {
        shown = rows;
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
            IntFunction<String> text = row -> !known.test(row)
                    ? ""
                    : stream.isEnum()
                            ? TileText.enumName(stream, data.value(tiles[row]))
                            : Counts.text(data.value(tiles[row]));
            fields.add(
                    stream.isEnum()
                            ? TableData.Field.words(stream.name(), text)
                            : new TableData.Field(
                                    stream.name() + (stream.countsBytes() ? " (bytes)" : ""),
                                    true,
                                    row -> known.test(row) ? data.value(tiles[row]) : null,
                                    text));
        }
        table.show(new TableData(fields, tiles.length), selectedRow());
    }

    private int selectedRow() {
        Selection.Tile tile = session.selection().tile();
        Sorted rows = shown;
        if (tile == null || rows == null || tile.spaceId() != rows.space().id()) {
            return -1;
        }
        return IntStream.range(0, rows.tiles().length)
                .filter(row -> rows.tiles()[row] == tile.index())
                .findFirst()
                .orElse(-1);
    }

    /** Each tile rides in the low bits of its key, so one primitive sort does. Tiles with no value go last. */
    private static int[] order(Space space, int stream, boolean descending) {
        if (stream == ViewOptions.NONE) {
            return IntStream.range(0, space.tiles()).toArray();
        }
        StreamData data = space.streams().get(stream);
        return IntStream.range(0, space.tiles())
                .mapToLong(tile ->
                        (!space.isUsed(tile) || !data.has(tile) ? 1L << 32 : (descending ? -1L : 1L) * data.value(tile))
                                        * Limits.TILES
                                + tile)
                .sorted()
                .mapToInt(key -> Math.floorMod(key, Limits.TILES))
                .toArray();
    }
}
