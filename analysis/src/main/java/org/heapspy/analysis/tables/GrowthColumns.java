package org.heapspy.analysis.tables;

import java.util.List;
import org.heapspy.analysis.holders.HolderGrowth;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.heapspy.table.Type;
import org.heapspy.table.Unit;

/** The table of holders that grow. */
public final class GrowthColumns {
    /** {@code millis} is the time from the first snapshot to the last, or {@link Readings#UNKNOWN}. */
    public record Row(HolderGrowth.Change change, long millis) {}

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
            Column.of("keepsGrowing", "Keeps growing", Type.FLAG, row -> row.change.keepsGrowing())));

    private GrowthColumns() {}
}
