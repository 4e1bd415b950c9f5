package org.heapspy.analysis.tables;

import java.util.List;
import org.heapspy.analysis.holders.HolderGrowth;
import org.heapspy.analysis.holders.LeakSearch;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.heapspy.table.Type;
import org.heapspy.table.Unit;
import org.jspecify.annotations.Nullable;

/** The table of holders that grow. */
public final class GrowthColumns {
    /**
     * One holder.
     *
     * @param millis from the first snapshot to the last, or {@link Readings#UNKNOWN}
     * @param grower for one that grew throughout a search of a running JVM
     */
    public record Row(HolderGrowth.Change change, long millis, LeakSearch.@Nullable Grower grower) {}

    public static final Table<Row> TABLE = new Table<>(List.of(
            Column.text("holder", "Holder", row -> row.change.holder().name()),
            Column.of(
                    "path",
                    "Path",
                    Type.TEXT.list(),
                    row -> HolderColumns.namesOf(row.change.paths().get(0))),
            Column.text("mainClass", "Main class", row -> row.change.holder().mainClass()),
            Column.of("growthBytes", "Growth", Type.integer(Unit.BYTES_CHANGE), row -> row.change.growthBytes()),
            Column.of(
                    "bytesPerSecond",
                    "Per second",
                    Type.integer(Unit.BYTES_CHANGE),
                    row -> row.millis <= 0 ? null : Math.round(1000.0 * row.change.growthBytes() / row.millis)),
            Column.of(
                    "nativeBytes",
                    "Native",
                    Type.integer(Unit.BYTES_CHANGE),
                    row -> row.change.nativeBytes() == 0 ? null : row.change.nativeBytes()),
            Column.of("keepsGrowing", "Keeps growing", Type.FLAG, row -> row.change.keepsGrowing()),
            Column.text("verdict", "Verdict", row -> row.grower == null ? null : Type.wordFor(row.grower.verdict())),
            Column.text("entries", "Entries", row -> row.grower == null ? null : Type.wordFor(row.grower.turnover()))));

    private GrowthColumns() {}
}
