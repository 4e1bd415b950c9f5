package org.heapspy.analysis.tables;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Strength;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.heapspy.table.Type;

/** The table of all references that are not null. */
public final class ReferenceColumns {
    public record Row(ObjectGraph graph, int object, int reference) {}

    public static final Table<Row> TABLE = new Table<>(List.of(
            Column.of("from", "From", Type.ADDRESS, row -> row.graph.address(row.object)),
            Column.of("to", "To", Type.ADDRESS, row -> row.graph.address(row.graph.target(row.object, row.reference))),
            Column.text("field", "Field", row -> row.graph.referenceName(row.object, row.reference)),
            Column.of(
                    "strength",
                    "Strength",
                    Type.choice(Strength.class),
                    row -> row.graph.strength(row.object, row.reference))));

    private ReferenceColumns() {}

    public static Stream<Row> rows(ObjectGraph graph) {
        return IntStream.range(0, graph.size()).boxed().mapMulti((object, rows) -> {
            for (int reference = 0; reference < graph.references(object); reference++) {
                if (graph.target(object, reference) != ObjectGraph.NONE) {
                    rows.accept(new Row(graph, object, reference));
                }
            }
        });
    }
}
