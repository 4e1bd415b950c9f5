package org.heapspy.analysis.tables;

import java.util.List;
import java.util.stream.Collectors;
import org.heapspy.analysis.inspections.Waste;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.heapspy.table.Type;

/** The table of waste. */
public final class WasteColumns {
    public static final Column<Waste.Row, Long> SAVABLE =
            Column.number("savableBytes", "Savable", Type.BYTES, Waste.Row::savableBytes);
    private static final int LONGEST_EXAMPLE = 200;
    private static final int EXAMPLE_ELEMENTS = 16;

    private WasteColumns() {}

    public static Table<Waste.Row> of(JavaHeap heap) {
        return new Table<>(List.of(
                Column.of("kind", "Kind", Type.choice(Waste.Kind.class), Waste.Row::kind),
                Column.text("field", "Field", row -> row.field().name()),
                Column.number("count", "Count", Type.COUNT, Waste.Row::count),
                SAVABLE,
                Column.<Waste.Row>text("example", "Example", row -> heap.whileUnchanged(() -> exampleOf(heap, row)))
                        .withUserValues()));
    }

    private static String exampleOf(JavaHeap heap, Waste.Row row) {
        int object = row.examples().get(0);
        return switch (row.kind()) {
            case DUPLICATE_STRINGS -> heap.text(object, LONGEST_EXAMPLE).orElse("");
            case BOXES -> heap.box(object).map(String::valueOf).orElse("");
            case DUPLICATE_ARRAYS ->
                heap.values(object)
                        .limit(EXAMPLE_ELEMENTS)
                        .map(value -> value.type().boxed(value.bits()).toString())
                        .collect(Collectors.joining(", ", "[", heap.length(object) > EXAMPLE_ELEMENTS ? ", …]" : "]"));
            case EMPTY_COLLECTIONS, SPARE_CAPACITY -> heap.classOf(object).name();
        };
    }
}
