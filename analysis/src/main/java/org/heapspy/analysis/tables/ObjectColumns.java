package org.heapspy.analysis.tables;

import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.Extent;
import org.heapspy.model.Frame;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Strength;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.heapspy.table.Type;
import org.jspecify.annotations.Nullable;

/** The table of objects. */
public final class ObjectColumns {
    /** Without the frame, the name of its space is unknown. */
    public record Row(@Nullable Frame frame, HeapAnalysis analysis, int object) {
        private ObjectGraph graph() {
            return analysis.graph();
        }

        private Strength strength() {
            return analysis.paths().strength(object);
        }

        private long address() {
            return graph().address(object);
        }

        private Optional<Extent> extent() {
            return graph().extentOf(address());
        }

        private @Nullable String space() {
            return extent().flatMap(found -> Optional.ofNullable(frame).flatMap(known -> known.space(found.spaceId())))
                    .map(space -> space.layout().name())
                    .orElse(null);
        }

        private @Nullable Long tile() {
            return extent().map(found -> (long) found.tileOf(address())).orElse(null);
        }
    }

    public static final Column<Row, Long> ADDRESS = Column.of("address", "Address", Type.ADDRESS, Row::address);

    public static final Column<Row, Long> RETAINED = Column.number(
            "retainedBytes",
            "Retained",
            Type.BYTES,
            row -> row.analysis.dominators().retainedBytes(row.object));

    public static final Table<Row> TABLE = new Table<>(List.of(
            ADDRESS,
            Column.text(
                    "class", "Class", row -> row.graph().className(row.graph().classOf(row.object))),
            Column.number("bytes", "Size", Type.BYTES, row -> row.graph().bytes(row.object)),
            Column.of("reachable", "Reachable", Type.FLAG, row -> row.strength() == Strength.STRONG),
            RETAINED,
            Column.text("space", "Space", Row::space),
            Column.of("tile", "Tile", Type.ID, Row::tile),
            Column.textUnlessEmpty(
                    "name", "Name", row -> row.analysis.snapshot().name(row.object)),
            Column.number(
                    "age",
                    "Age",
                    Type.COUNT,
                    row -> row.analysis.snapshot().header(row.object).age()),
            Column.of("strength", "Strength", Type.choice(Strength.class), Row::strength)));

    private ObjectColumns() {}

    /** In address order. */
    public static Stream<Row> rows(Frame frame, HeapAnalysis analysis) {
        return IntStream.range(0, analysis.graph().size())
                .filter(object -> !analysis.snapshot().isOldCopy(object))
                .mapToObj(object -> new Row(frame, analysis, object));
    }

    /** Sorted by retained size, largest first. */
    public static Stream<Row> rows(Frame frame, HeapAnalysis analysis, IntPredicate wanted, int most) {
        IntPredicate current = object -> !analysis.snapshot().isOldCopy(object);
        return IntStream.of(analysis.dominators().largest(wanted.and(current), most))
                .mapToObj(object -> new Row(frame, analysis, object));
    }
}
