package org.heapspy.analysis.tables;

import java.util.List;
import org.heapspy.model.Run;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.heapspy.table.Type;

/** The table with a row for each value of each tile. */
public final class TileColumns {
    public record Row(StreamRow stream, int tile) {}

    public static final Column<Row, Long> TILE = Column.number("tile", "Tile", Type.ID, Row::tile);

    public static final Table<Row> TABLE = StreamRow.COLUMNS
            .from(Row::stream)
            .plus(List.of(
                    TILE,
                    Column.of("control", "Control", Type.ID, row ->
                            (long) row.stream.space().controlOf(row.tile)),
                    Column.of("value", "Value", Type.COUNT, row ->
                            (long) row.stream.data().value(row.tile))));

    private TileColumns() {}

    public static RowSource<Row> rows(Run run) {
        return RowSource.ofFrames(TABLE, (frame, rows) -> {
            for (StreamRow stream : StreamRow.all(run, frame)) {
                for (int tile = 0; stream.data().has(tile); tile++) {
                    rows.accept(new Row(stream, tile));
                }
            }
        });
    }
}
