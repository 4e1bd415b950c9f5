package org.heapspy.window.tabs;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextField;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.Tasks;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.Controls;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.TableData;
import org.heapspy.window.kit.TableView;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;
import org.jspecify.annotations.Nullable;

/** A table that sorts by the column whose heading is clicked, and keeps the rows that match a filter. */
final class RankedTable<R> implements View {
    /** A column of words, or of figures of which some may not be known. */
    record Column<R>(
            String name, Function<R, String> text, @Nullable Function<R, @Nullable Number> figure) {
        static <R> Column<R> words(String name, Function<R, String> text) {
            return new Column<>(name, text, null);
        }

        static <R> Column<R> figures(String name, String pattern, Function<R, @Nullable Number> figure) {
            return new Column<>(
                    name,
                    row -> figure.apply(row) == null ? "" : String.format(Locale.ROOT, pattern, figure.apply(row)),
                    figure);
        }

        private Comparator<R> order(boolean descending) {
            Function<R, @Nullable Number> of = figure;
            double unknownLast = descending ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
            Comparator<R> rising = of == null
                    ? Comparator.comparing(text, String.CASE_INSENSITIVE_ORDER)
                    : Comparator.comparingDouble(row -> Optional.ofNullable(of.apply(row))
                            .map(Number::doubleValue)
                            .orElse(unknownLast));
            return descending ? rising.reversed() : rising;
        }
    }

    final JTextField filter;
    final JPanel content = Widgets.onCanvas(
            Widgets.panel("insets 0 0 2 0, fill, gap 0, wrap", "[fill, 0:0:]", "[grow, fill, 0:0:][]"));
    private final Exports exports;
    private final String what;
    private final TableView table;
    private final JLabel note;
    private final BackgroundWorker<TableData> worker;
    private final Update update = new Update(this::requestRows);
    private final Property<Contents<R>> contents = new Property<>(new Contents<>(List.of(), List::of));
    private final Property<Order<R>> order;

    private record Contents<R>(List<Column<R>> columns, Supplier<List<R>> rows) {}

    private record Order<R>(Column<R> column, boolean descending) {}

    /** {@code what} is a plural noun. */
    RankedTable(Tasks tasks, Exports exports, String what, Column<R> sortedBy) {
        this.exports = exports;
        this.what = what;
        order = new Property<>(new Order<>(sortedBy, true));
        filter = Widgets.filterField("Filter the " + what);
        table = new TableView("Table of " + what, row -> {}).stretching(0);
        note = Widgets.styled("font: $medium.font; foreground: $heapspy.quiet", Widgets.label("Note on the " + what));
        worker = tasks.worker("table of " + what, data -> table.show(data, -1));
        table.onHeading(this::sortBy);
        content.add(Widgets.scrolling(table));
        content.add(note, "gapleft 10");
    }

    List<JComponent> controls() {
        return List.of(
                filter,
                Widgets.menuButton(
                        "Sort or export the " + what,
                        "more",
                        () -> Stream.concat(
                                        IntStream.range(0, columns().size())
                                                .<JComponent>mapToObj(column -> new UiAction(
                                                                "Sort by "
                                                                        + columns()
                                                                                .get(column)
                                                                                .name(),
                                                                () -> sortBy(column))
                                                        .menuItem()),
                                        exports.tableItems(table, what, table.data()).stream())
                                .toList()));
    }

    void sortNextBy(Column<R> column) {
        order.set(new Order<>(column, true));
    }

    /** The rows are asked for on another thread, at the next refresh. */
    void show(String shownNote, List<Column<R>> columns, Supplier<List<R>> rows) {
        note.setText(Printable.line(shownNote));
        note.setToolTipText(note.getText());
        contents.set(new Contents<>(columns, rows));
    }

    @Override
    public void refresh() {
        update.refresh();
    }

    private List<Column<R>> columns() {
        return contents.get().columns();
    }

    private void requestRows() {
        Contents<R> shown = contents.get();
        String wanted = Controls.filterText(filter);
        Order<R> by = order.get();
        worker.submit(() -> data(shown.columns(), shown.rows().get(), wanted, by.column(), by.descending()));
    }

    private void sortBy(int column) {
        Column<R> chosen = columns().get(column);
        Order<R> before = order.get();
        order.set(new Order<>(chosen, chosen.equals(before.column()) ? !before.descending() : chosen.figure() != null));
    }

    private static <R> TableData data(
            List<Column<R>> columns, List<R> all, String wanted, Column<R> sortedBy, boolean descending) {
        List<R> rows = all.stream()
                .filter(row -> columns.stream()
                        .anyMatch(column -> column.figure() == null
                                && column.text()
                                        .apply(row)
                                        .toLowerCase(Locale.ROOT)
                                        .contains(wanted)))
                .sorted(sortedBy.order(descending))
                .toList();

        return new TableData(
                columns.stream()
                        .map(column -> new TableData.Field(
                                column.name(),
                                column.figure() != null,
                                row -> column.figure() == null
                                        ? column.text().apply(rows.get(row))
                                        : column.figure().apply(rows.get(row)),
                                row -> Printable.line(column.text().apply(rows.get(row)))))
                        .toList(),
                rows.size(),
                columns.indexOf(sortedBy),
                descending);
    }
}
