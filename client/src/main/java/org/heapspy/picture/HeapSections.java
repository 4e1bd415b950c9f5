package org.heapspy.picture;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.analysis.inspections.ThreadMemory;
import org.heapspy.analysis.inspections.Waste;
import org.heapspy.analysis.objects.ClassTotals;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.tables.ClassColumns;
import org.heapspy.analysis.tables.HolderColumns;
import org.heapspy.analysis.tables.LoaderColumns;
import org.heapspy.analysis.tables.WasteColumns;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.heapspy.table.Type;
import org.heapspy.text.CellText;
import org.heapspy.text.HolderText;
import org.heapspy.text.LivenessText;
import org.heapspy.text.Printable;

/** The tables of a report on a snapshot, as the template takes them. */
final class HeapSections {
    private static final int MOST_ROWS = 15;
    private static final int MOST_THREADS = 5;
    private static final int MOST_FRAMES = 12;
    private static final int MOST_FRAMES_OF_FAILURE = 200;

    private HeapSections() {}

    /** With {@code values}, the waste table includes example values. */
    static Map<String, Object> of(HeapAnalysis heap, boolean values) {
        JavaHeap java = (JavaHeap) heap.snapshot();
        Table<Waste.Row> waste = WasteColumns.of(java);
        return Map.of(
                "totals",
                        Counts.text(heap.totals().objects(), "object") + ", " + LivenessText.of(heap.totals()) + "."
                                + (heap.hasExactSizes()
                                        ? ""
                                        : " Part of the heap is missing, so all sizes are uncertain."),
                "holders",
                        table(
                                "Holders",
                                HolderColumns.TABLE.without(
                                        column -> column.type().isList()),
                                HolderColumns.rows(heap),
                                row -> Optional.of(row.holders().pathsOf(row.holder()))
                                        .filter(paths -> paths.stream().anyMatch(path -> path.size() > 1))
                                        .map(HolderText::paths)
                                        .orElse("")),
                "threads",
                        ThreadMemory.of(heap).groups().stream()
                                .filter(group -> !group.first().calls().isEmpty())
                                .limit(MOST_THREADS)
                                .map(HeapSections::threadOf)
                                .toList(),
                "tables",
                        Stream.of(
                                        table(
                                                "Classes",
                                                ClassColumns.OF_GRAPH.without(ClassColumns.LOADER::equals),
                                                ClassTotals.of(heap).stream()),
                                        table("Class loaders", LoaderColumns.TABLE, LoaderColumns.rows(heap)),
                                        table(
                                                "Waste",
                                                values ? waste.revealed() : waste,
                                                Waste.of(heap, share -> {}).rows().stream()))
                                .toList());
    }

    private static Map<String, Object> threadOf(ThreadMemory.Group group) {
        ThreadMemory.Row first = group.first();
        int shown = first.outOfMemory() ? MOST_FRAMES_OF_FAILURE : MOST_FRAMES;
        return Map.of(
                "name",
                        Printable.name(first.thread().name())
                                + (group.threads().size() > 1
                                        ? " and " + Counts.text(group.threads().size() - 1L) + " more"
                                        : ""),
                "summary",
                        (first.outOfMemory() ? "ran out of memory, " : "") + "retaining "
                                + Bytes.text(group.retainedBytes()),
                "stack",
                        first.calls().stream()
                                        .limit(shown)
                                        .map(call -> "at " + HolderText.of(call.frame())
                                                + (call.retainedBytes() == 0
                                                        ? ""
                                                        : "  ← " + Bytes.text(call.retainedBytes())))
                                        .collect(Collectors.joining("\n"))
                                + (first.calls().size() > shown
                                        ? "\n… " + Counts.text(first.calls().size() - shown) + " more"
                                        : ""));
    }

    private static <R> Map<String, Object> table(String heading, Table<R> table, Stream<R> all) {
        return table(heading, table, all, row -> "");
    }

    /** {@code below} gives a line under a row, or nothing. */
    private static <R> Map<String, Object> table(
            String heading, Table<R> table, Stream<R> all, Function<R, String> below) {
        List<R> rows = all.limit(MOST_ROWS).toList();
        List<Column<R, ?>> columns = table.without(
                        column -> column.holdsUserValues() || rows.stream().allMatch(row -> column.cell(row) == null))
                .columns();
        return Map.of(
                "heading", heading,
                "titles",
                        columns.stream()
                                .map(column -> cell(column, column.title()))
                                .toList(),
                "rows",
                        rows.stream()
                                .map(row -> Map.of(
                                        "below",
                                        Stream.of(below.apply(row))
                                                .filter(line -> !line.isEmpty())
                                                .toList(),
                                        "width",
                                        columns.size(),
                                        "cells",
                                        columns.stream()
                                                .map(column -> cell(column, textOf(column, row)))
                                                .toList()))
                                .toList());
    }

    private static Map<String, String> cell(Column<?, ?> column, String text) {
        return Map.of("kind", column.type().kind() == Type.Kind.INTEGER ? "number" : "words", "text", text);
    }

    private static <R> String textOf(Column<R, ?> column, R row) {
        Object cell = column.cell(row);
        if (cell instanceof Long number) {
            return CellText.of(column.type().unit(), number);

        } else if (cell instanceof Boolean flag) {
            return flag ? "yes" : "";
        }
        return CellText.of(cell);
    }
}
