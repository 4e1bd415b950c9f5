package org.heapspy.window.table;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.heapspy.export.CsvLines;
import org.heapspy.model.Counts;
import org.heapspy.text.Printable;
import org.heapspy.timeline.Progress;

/** A table's rows after filtering, sorting and expanding. Immutable, so that another thread can save them. */
final class ShownRows {
    static final ShownRows NONE = new ShownRows(Rows.empty(""), "", RowOrder.GIVEN, Set.of());

    private final Rows rows;
    private final RowOrder order;
    /** The rows that the user has switched from their initial state, open or closed. */
    private final Set<Integer> toggled;

    private final long unfiltered;
    private final int matching;
    private final int[] ids;
    /** The depth of each child row, by id. */
    private final Map<Integer, Integer> depths = new HashMap<>();

    ShownRows(Rows rows, String filter, RowOrder order, Set<Integer> toggled) {
        this.rows = rows;
        this.order = order;
        this.toggled = toggled;
        String left = rows.isFiltered() ? "" : filter;
        int[] top = order.sort(
                rows.ids().get().filter(RowFilter.of(left, rows.columns())).toArray(), rows.columns());
        matching = top.length;
        unfiltered = left.isEmpty() ? matching : rows.ids().get().count();
        ids = isTree()
                ? withChildren(
                        IntStream.concat(IntStream.of(rows.pinned()).filter(id -> id != Rows.NONE), IntStream.of(top)))
                : top;
    }

    List<ShownColumn> columns() {
        return rows.columns();
    }

    int size() {
        return ids.length;
    }

    int id(int row) {
        return ids[row];
    }

    /** The row with this id, or -1. */
    int rowOf(int id) {
        for (int row = 0; row < ids.length; row++) {
            if (ids[row] == id) {
                return row;
            }
        }
        return -1;
    }

    boolean isTree() {
        return !rows.children().equals(Rows.Children.NONE);
    }

    boolean canOpen(int row) {
        return rows.children().any(ids[row]);
    }

    boolean isOpen(int row) {
        return hasOpened(ids[row]);
    }

    /** The parent row, or -1. */
    int parentOf(int row) {
        return IntStream.iterate(row - 1, above -> above >= 0, above -> above - 1)
                .filter(above -> depth(above) < depth(row))
                .findFirst()
                .orElse(-1);
    }

    int depth(int row) {
        return depths.getOrDefault(ids[row], 0);
    }

    /** The name of a column, with an arrow if the rows are sorted by it. */
    String heading(int column) {
        String name = columns().get(column).name();
        String arrow = order.descending() ? " ▾" : " ▴";
        return Printable.line(name) + (name.equals(order.column()) ? arrow : "");
    }

    String whenEmpty() {
        return unfiltered == 0
                ? rows.whenEmpty()
                : "Nothing matches the filter. Clear it to see " + Counts.text(unfiltered, "row") + ".";
    }

    String note() {
        String count = matching == unfiltered
                ? ""
                : Counts.text(matching) + " of " + Counts.text(unfiltered, "row") + " shown. ";
        return count + rows.note();
    }

    void writeCsv(Writer out, int most, Progress progress) throws IOException {
        var csv =
                new CsvLines(out, columns().stream().map(ShownColumn::savedName).toList());
        int count = Math.min(most, ids.length);
        for (int row = 0; row < count; row++) {
            progress.reached((double) row / count);
            int id = ids[row];
            csv.write(column -> columns().get(column).exact(id));
        }
        csv.flush();
    }

    private boolean hasOpened(int id) {
        return toggled.contains(id) != rows.children().startsOpen(id);
    }

    private int[] withChildren(IntStream top) {
        IntStream.Builder all = IntStream.builder();
        Deque<PrimitiveIterator.OfInt> levels = new ArrayDeque<>(List.of(top.iterator()));
        while (!levels.isEmpty()) {
            if (!levels.getFirst().hasNext()) {
                levels.pop();
                continue;
            }
            int id = levels.getFirst().nextInt();
            if (hasOpened(id) && rows.children().standsForMore(id)) {
                IntStream.Builder rest = IntStream.builder();
                rows.children().of(id).forEach(rest);
                levels.pop().forEachRemaining((IntConsumer) rest);
                levels.push(rest.build().iterator());
                continue;
            }
            all.add(id);
            if (levels.size() > 1) {
                depths.put(id, levels.size() - 1);
            }
            if (hasOpened(id)) {
                int[] children = rows.children().of(id).toArray();
                levels.push(IntStream.of(rows.children().keepOrder() ? children : order.sort(children, columns()))
                        .iterator());
            }
        }
        return all.build().toArray();
    }
}
