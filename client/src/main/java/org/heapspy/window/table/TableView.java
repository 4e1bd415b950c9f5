package org.heapspy.window.table;

import static java.util.Objects.requireNonNullElseGet;

import java.awt.Component;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextField;
import org.heapspy.model.Counts;
import org.heapspy.observe.NotAnInput;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.Tasks;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.Controls;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;
import org.jspecify.annotations.Nullable;

/** The table that all tabs use. It filters and sorts in the background, and copies and saves exact values. */
public final class TableView implements View {
    private static final int MOST_COPIED_ROWS = 100_000;

    private final String what;
    private final Exports exports;
    private final BackgroundWorker<ShownRows> worker;
    private final Update rowsUpdate;
    private final Property<RowOrder> order = new Property<>(RowOrder.GIVEN);
    private final Property<Set<Integer>> toggled = new Property<>(Set.of());

    @NotAnInput
    private @Nullable Parts parts;

    @NotAnInput
    private ShownRows shown = ShownRows.NONE;

    @NotAnInput
    private IntSupplier current = () -> Rows.NONE;

    @NotAnInput
    private IntConsumer picked = id -> {};

    @NotAnInput
    private IntFunction<List<UiAction>> rowActions = id -> List.of();

    @NotAnInput
    private int lastCurrent = Rows.NONE;

    @NotAnInput
    private int selected = Rows.NONE;

    /**
     * Creates a table whose components are built when first used.
     *
     * @param what a plural noun for the rows, such as "collections"
     * @param request runs on the Swing thread, and returns the background job that computes the rows
     */
    public TableView(String what, Tasks tasks, Exports exports, Supplier<BackgroundWorker.Job<Rows>> request) {
        this.what = what;
        this.exports = exports;
        worker = tasks.worker("table of " + what, this::show);
        rowsUpdate = new Update(() -> arrange(request.get()));
    }

    /** Keeps the row {@code currentId} selected, and calls {@code pickedId} when the user selects a row. */
    public void syncSelection(IntSupplier currentId, IntConsumer pickedId) {
        current = currentId;
        picked = pickedId;
    }

    /** Sets the actions in a row's context menu, before "Copy the row". Enter performs the first, unless the row has children. */
    public void setRowActions(IntFunction<List<UiAction>> actions) {
        rowActions = actions;
    }

    /** Makes the left and right arrows close and open rows. Only for a source with no timeline to step through. */
    public void openWithArrowKeys() {
        parts().grid.openWithArrowKeys();
    }

    /** The filter's text, stripped and in lower case. */
    public String filterText() {
        return Controls.filterText(parts().filter);
    }

    public JComponent content() {
        return parts().content;
    }

    public JComponent filter() {
        return parts().filter;
    }

    public void sortBy(RowOrder wanted) {
        order.set(wanted);
    }

    public List<JComponent> menuItems() {
        JComponent sorting = Widgets.submenu(
                "Sort by",
                shown.columns().stream()
                        .<JComponent>map(column -> new UiAction(
                                        Printable.line(column.name()),
                                        () -> order.set(order.get().afterClickOn(column)))
                                .checked(() -> order.get().column().equals(column.name()))
                                .menuItem())
                        .toList());
        return Stream.concat(Stream.of(sorting), exportItems(what, exports, parts().grid, shown).stream())
                .toList();
    }

    /** The menu items that copy and save rows, for a tab that shows them without a table. */
    public static List<JComponent> exportItems(String what, Exports exports, Component parent, Rows rows) {
        return exportItems(what, exports, parent, new ShownRows(rows, "", RowOrder.GIVEN, Set.of()));
    }

    private static List<JComponent> exportItems(String what, Exports exports, Component parent, ShownRows rows) {
        return List.of(
                new UiAction(
                                "Copy table",
                                () -> exports.copyText(
                                        (out, progress) -> rows.writeCsv(out, MOST_COPIED_ROWS, progress),
                                        "Copied " + Counts.text(Math.min(MOST_COPIED_ROWS, rows.size()), "row")
                                                + (rows.size() > MOST_COPIED_ROWS
                                                        ? ". Save the table to get them all."
                                                        : ".")))
                        .menuItem(),
                new UiAction(
                                "Save as CSV…",
                                () -> exports.saveText(
                                        parent,
                                        what + ".csv",
                                        (out, progress) -> rows.writeCsv(out, rows.size(), progress)))
                        .menuItem());
    }

    @Override
    public void refresh() {
        rowsUpdate.refresh();
        int now = current.getAsInt();
        if (now != lastCurrent) {
            lastCurrent = now;
            selected = now;
            parts().grid.select(selected, true);
        }
    }

    private void arrange(BackgroundWorker.Job<Rows> rows) {
        String typed = filterText();
        RowOrder by = order.get();
        Set<Integer> open = toggled.get();
        worker.submit(() -> new ShownRows(rows.run(), typed, by, open));
    }

    private void show(ShownRows rows) {
        boolean wasMissing = shown.rowOf(selected) < 0;
        shown = rows;
        parts().grid.show(rows, selected);
        parts().grid.select(selected, wasMissing);
        JLabel note = parts().note;

        note.setText(Printable.line(rows.note()));
        note.setToolTipText(note.getText());
        note.setVisible(!rows.note().isEmpty());
    }

    /** Builds the components lazily: most tables are never shown, and building them all would slow the opening of a source. */
    private Parts parts() {
        parts = requireNonNullElseGet(parts, Parts::new);
        return parts;
    }

    private final class Parts {
        final TableGrid grid = new TableGrid(what, new Listener());
        final JTextField filter = Widgets.filterField("Filter the " + what);
        final JLabel note = Widgets.note("Note on the " + what);
        final JPanel content = Widgets.onCanvas(
                Widgets.panel("insets 0, fill, gap 0, wrap, hidemode 3", "[fill, 0:0:]", "[grow, fill, 0:0:][]"));

        Parts() {
            filter.setToolTipText("Words that a row must contain, or a comparison such as: pause > 5ms");
            content.add(Widgets.scrolling(grid));
            content.add(note, "gap 10 10 2 3");
        }
    }

    private final class Listener implements TableGrid.Listener {
        @Override
        public void picked(int id) {
            selected = id;
            picked.accept(id);
            // Several rows may lead to the same safepoint, so keep the picked row selected instead of jumping to the
            // current one.
            lastCurrent = current.getAsInt();
        }

        @Override
        public void toggled(int id) {
            Set<Integer> changed = new HashSet<>(toggled.get());
            if (!changed.remove(id)) {
                changed.add(id);
            }
            toggled.set(changed);
        }

        @Override
        public void clickedHeading(ShownColumn column) {
            order.set(order.get().afterClickOn(column));
        }

        @Override
        public void chose(int id) {
            picked(id);
            rowActions.apply(id).stream().findFirst().ifPresent(UiAction::perform);
        }

        @Override
        public List<JComponent> menuFor(int id) {
            String row = shown.columns().stream()
                    .map(column -> Printable.line(column.text(id)))
                    .collect(Collectors.joining("\t"))
                    .strip();
            return Stream.concat(
                            rowActions.apply(id).stream(),
                            Stream.of(new UiAction("Copy the row", () -> exports.copyText(row, "Copied the row."))))
                    .<JComponent>map(UiAction::menuItem)
                    .toList();
        }
    }
}
