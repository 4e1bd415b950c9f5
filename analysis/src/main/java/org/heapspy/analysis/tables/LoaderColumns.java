package org.heapspy.analysis.tables;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.analysis.holders.Holder;
import org.heapspy.analysis.holders.Holders;
import org.heapspy.analysis.holders.Place;
import org.heapspy.analysis.inspections.Loaders;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.ObjectGraph;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.heapspy.table.Type;
import org.jspecify.annotations.Nullable;

/** The table of class loaders. */
public final class LoaderColumns {
    /** {@code holder} is null for the bootstrap loader, and for one that has no path. */
    public record Row(
            Loaders.Loader loader,
            long retainedBytes,
            @Nullable Holder holder) {}

    public static final Column<Row, Long> DUPLICATES = Column.number(
            "duplicateClasses",
            "Duplicates",
            Type.COUNT,
            row -> row.loader.duplicates().size());
    public static final Table<Row> TABLE = new Table<>(List.of(
            Column.of("address", "Address", Type.ADDRESS, row -> row.loader.address()),
            Column.text("class", "Loader", row -> row.loader.className()),
            Column.number(
                    "classes",
                    "Classes",
                    Type.COUNT,
                    row -> row.loader.classes().size()),
            DUPLICATES,
            Column.number("retainedBytes", "Retained", Type.BYTES, Row::retainedBytes),
            Column.text("holder", "Holder", LoaderColumns::holderOf),
            Column.of("closed", "Closed", Type.FLAG, row -> row.loader.closed())));

    private LoaderColumns() {}

    /** Sorted by retained size, largest first, so this waits for the dominators. */
    public static Stream<Row> rows(HeapAnalysis heap) {
        List<Loaders.Loader> all = Loaders.of(heap).all();
        long[] retained = Loaders.of(heap).retainedBytes();
        return IntStream.range(0, all.size())
                .mapToObj(at -> new Row(
                        all.get(at),
                        retained[at],
                        all.get(at).object() == ObjectGraph.NONE
                                ? null
                                : Holders.of(heap).of(all.get(at).object()).orElse(null)))
                .sorted(Comparator.comparingLong(row -> -row.retainedBytes));
    }

    private static String holderOf(Row row) {
        if (row.holder != null) {
            return row.holder.name();
        }
        return row.loader.object() == ObjectGraph.NONE ? new Place(Place.Kind.JVM, "", "").name() : "no path";
    }
}
