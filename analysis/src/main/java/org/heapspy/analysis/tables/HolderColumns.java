package org.heapspy.analysis.tables;

import java.util.List;
import java.util.stream.Stream;
import org.heapspy.analysis.holders.Holder;
import org.heapspy.analysis.holders.Holders;
import org.heapspy.analysis.holders.Place;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.Strength;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.heapspy.table.Type;

/** The table of holders. */
public final class HolderColumns {
    public record Row(Holders holders, Holder holder) {}

    public static final Table<Row> TABLE = new Table<>(List.of(
            Column.text("holder", "Holder", row -> row.holder.name()),
            Column.of("path", "Path", Type.TEXT.list(), row -> namesOf(row.holders.pathOf(row.holder))),
            Column.number("places", "Places", Type.COUNT, row -> row.holder.places()),
            Column.of("strength", "Strength", Type.choice(Strength.class), row -> row.holder.strength()),
            Column.number("objects", "Objects", Type.COUNT, row -> row.holder.objects()),
            Column.number("retainedBytes", "Retained", Type.BYTES, row -> row.holder.retainedBytes()),
            Column.text("mainClass", "Main class", row -> row.holder.mainClass()),
            Column.of(
                    "nativeBytes",
                    "Native",
                    Type.BYTES,
                    row -> row.holder.nativeBytes() == 0 ? null : row.holder.nativeBytes()),
            Column.of(
                    "entries", "Entries", Type.COUNT, row -> row.holder.entries() == 0 ? null : row.holder.entries())));

    private HolderColumns() {}

    public static Stream<Row> rows(HeapAnalysis heap) {
        Holders holders = Holders.of(heap);
        return holders.all().stream().map(holder -> new Row(holders, holder));
    }

    public static List<String> namesOf(List<Place> path) {
        return path.stream().map(Place::name).distinct().toList();
    }
}
