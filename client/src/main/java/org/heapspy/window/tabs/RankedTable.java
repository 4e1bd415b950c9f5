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
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.Session;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.TableData;
import org.heapspy.window.kit.TableView;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;
import org.jspecify.annotations.Nullable;

/** A table that sorts by the column whose heading is clicked, and keeps the rows that match a filter. */
final class RankedTable<R> {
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
    private final Session session;
    private final String what;
    private final TableView table;
    private final JLabel note;
    private final BackgroundWorker<TableData> worker;
    private final Watch inputs = new Watch();
    private List<Column<R>> columns = List.of();
    private String sortedBy;
    private boolean descending = true;

    /** {@code what} is a plural noun. */
    RankedTable(Session session, String what, String sortedBy) {
        this.session = session;
        this.what = what;
        this.sortedBy = sortedBy;
        filter = Widgets.filterField("Filter the " + what);
        table = new TableView("Table of " + what, row -> {}).stretching(0);
        note = Widgets.styled("font: $medium.font; foreground: $heapspy.quiet", Widgets.label("Note on the " + what));
        worker = session.worker("table of " + what, grid -> table.show(grid, -1));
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
                                        IntStream.range(0, columns.size())
                                                .<JComponent>mapToObj(column -> new UiAction(
                                                                "Sort by "
                                                                        + columns.get(column)
                                                                                .name(),
                                                                () -> sortBy(column))
                                                        .menuItem()),
                                        new Exports(session).tableItems(table, what, table.grid()).stream())
                                .toList()));
    }

    void sortNextBy(String column) {
        sortedBy = column;
        descending = true;
    }

    /** Asks for the contents, on another thread, only if {@code version}, the filter or the order has changed. */
    void show(Object version, String shownNote, List<Column<R>> shownColumns, Supplier<List<R>> rows) {
        note.setText(Printable.line(shownNote));
        note.setToolTipText(note.getText());
        columns = shownColumns;
        String wanted = filter.getText().strip().toLowerCase(Locale.ROOT);
        String by = sortedBy;
        boolean down = descending;
        if (inputs.changed(version, wanted, by, down)) {
            worker.submit(() -> grid(shownColumns, rows.get(), wanted, by, down));
        }
    }

    private void sortBy(int column) {
        Column<R> chosen = columns.get(column);
        descending = chosen.name().equals(sortedBy) ? !descending : chosen.figure() != null;
        sortedBy = chosen.name();
    }

    private static <R> TableData grid(
            List<Column<R>> columns, List<R> all, String wanted, String sortedBy, boolean descending) {
        List<R> rows = all.stream()
                .filter(row -> columns.stream()
                        .anyMatch(column -> column.figure() == null
                                && column.text()
                                        .apply(row)
                                        .toLowerCase(Locale.ROOT)
                                        .contains(wanted)))
                .sorted(columns.stream()
                        .filter(column -> column.name().equals(sortedBy))
                        .findFirst()
                        .map(column -> column.order(descending))
                        .orElse(Comparator.comparingInt(row -> 0)))
                .toList();
        return new TableData(
                columns.stream()
                        .map(column -> new TableData.Field(
                                column.name()
                                        + (!column.name().equals(sortedBy)
                                                ? ""
                                                : descending ? TableData.DESCENDING : TableData.ASCENDING),
                                column.figure() != null,
                                row -> column.figure() == null
                                        ? column.text().apply(rows.get(row))
                                        : column.figure().apply(rows.get(row)),
                                row -> Printable.line(column.text().apply(rows.get(row)))))
                        .toList(),
                rows.size());
    }
}
