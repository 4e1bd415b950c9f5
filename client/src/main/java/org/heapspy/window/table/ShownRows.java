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
import java.util.stream.IntStream;
import org.heapspy.export.CsvLines;
import org.heapspy.model.Counts;
import org.heapspy.text.Printable;
import org.heapspy.timeline.Progress;

/** A table's rows once they are filtered, sorted and opened. It never changes, so it can be saved on another thread. */
final class ShownRows {
    static final ShownRows NONE = new ShownRows(Rows.of(List.of(), IntStream::empty, ""), "", RowOrder.GIVEN, Set.of());

    private final Rows rows;
    private final RowOrder order;
    private final Set<Integer> opened;
    private final long unfiltered;
    private final int matching;
    private final int[] ids;
    /** By id, for the rows inside others. */
    private final Map<Integer, Integer> depths = new HashMap<>();

    ShownRows(Rows rows, String filter, RowOrder order, Set<Integer> opened) {
        this.rows = rows;
        this.order = order;
        this.opened = opened;
        int[] top = order.sort(
                rows.ids().get().filter(RowFilter.of(filter, rows.columns())).toArray(), rows.columns());
        matching = top.length;
        unfiltered = filter.isEmpty() ? matching : rows.ids().get().count();
        ids = opened.isEmpty() ? top : withChildren(top);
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

    /** Or -1. */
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
        return opened.contains(ids[row]);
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

    private int[] withChildren(int[] top) {
        IntStream.Builder all = IntStream.builder();
        Deque<PrimitiveIterator.OfInt> levels =
                new ArrayDeque<>(List.of(IntStream.of(top).iterator()));
        while (!levels.isEmpty()) {
            if (!levels.getFirst().hasNext()) {
                levels.pop();
                continue;
            }
            int id = levels.getFirst().nextInt();
            all.add(id);
            if (levels.size() > 1) {
                depths.put(id, levels.size() - 1);
            }
            if (opened.contains(id)) {
                levels.push(IntStream.of(order.sort(rows.children().of(id).toArray(), columns()))
                        .iterator());
            }
        }
        return all.build().toArray();
    }
}
