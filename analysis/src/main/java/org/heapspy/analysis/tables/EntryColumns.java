package org.heapspy.analysis.tables;

import java.util.List;
import java.util.stream.Stream;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.javaheap.collections.JavaCollections;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.heapspy.table.Type;

/** The table of the entries of the JDK's collections. Only maps have keys. */
public final class EntryColumns {
    public record Row(JavaHeap heap, int owner, int key, int value) {}

    public static final Table<Row> TABLE = new Table<>(List.of(
            Column.of("owner", "Owner", Type.ADDRESS, row -> row.heap.graph().address(row.owner)),
            Column.<Row>text("key", "Key", row -> InstanceColumns.textOf(row.heap, row.key))
                    .withUserValues(),
            Column.<Row>text("value", "Value", row -> InstanceColumns.textOf(row.heap, row.value))
                    .withUserValues()));

    private EntryColumns() {}

    /** Read it within {@link JavaHeap#whileUnchanged}. */
    public static Stream<Row> rows(JavaHeap heap) {
        var collections = new JavaCollections(heap);
        return heap.graph()
                .instancesOf(
                        type -> collections.kindOf(heap.classes().get(type)).isPresent())
                .boxed()
                .mapMulti((owner, rows) -> collections.forEach(owner, (key, value) -> {
                    rows.accept(new Row(heap, owner, key, value));
                    return true;
                }));
    }
}
