package org.heapspy.analysis.tables;

import java.util.List;
import org.heapspy.model.Report;
import org.heapspy.model.Report.MethodRow;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.heapspy.table.Type;
import org.heapspy.table.Unit;

/** The table of the methods that ran. */
public final class MethodColumns {
    private static final Type<Long> MICROS = Type.integer(Unit.DURATION);

    public static final Column<MethodRow, Long> SELF_TIME =
            Column.number("selfMicros", "Self time", MICROS, MethodRow::selfMicros);

    public static final Table<MethodRow> TABLE = new Table<>(List.of(
            Column.text("class", "Class", MethodRow::owner),
            Column.text("method", "Method", MethodRow::name),
            Column.text("signature", "Signature", MethodRow::signature),
            Column.number("calls", "Calls", Type.COUNT, MethodRow::calls),
            SELF_TIME,
            Column.number("totalMicros", "Total time", MICROS, MethodRow::totalMicros)));

    private MethodColumns() {}

    public static RowSource<MethodRow> rows() {
        return RowSource.ofReports(
                TABLE, Report.Methods.class, (all, rows) -> all.rows().forEach(rows));
    }
}
