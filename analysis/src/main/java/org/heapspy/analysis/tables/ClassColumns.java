package org.heapspy.analysis.tables;

import java.util.List;
import org.heapspy.analysis.objects.ClassTotals;
import org.heapspy.model.Readings;
import org.heapspy.model.Report.ClassRow;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.heapspy.table.Type;
import org.heapspy.table.Unit;

/** The table of classes. What follows its first four columns depends on where the rows come from. */
public final class ClassColumns {
    public static final Column<ClassRow, Long> BYTES = Column.number("bytes", "Bytes", Type.BYTES, ClassRow::bytes);
    public static final Column<ClassChange, Long> BYTES_CHANGE =
            Column.of("bytesChange", "Change in bytes", Type.integer(Unit.BYTES_CHANGE), ClassChange::bytes);

    private static final Table<ClassRow> COUNTS = new Table<>(List.of(
            Column.text("class", "Class", ClassRow::name),
            Column.number("instances", "Instances", Type.COUNT, ClassRow::instances),
            BYTES,
            Column.number("allocated", "Allocated instances", Type.COUNT, ClassRow::allocated)));

    public static final Column<ClassTotals, Long> LOADER =
            Column.number("loader", "Loader", Type.ADDRESS, row -> row.type().loader());

    public static final Table<ClassTotals> OF_GRAPH = COUNTS.from(ClassColumns::countsOf)
            .plus(List.of(Column.number("retainedBytes", "Retained", Type.BYTES, ClassTotals::retainedBytes), LOADER));

    private static final Table<ClassChange> OF_SAMPLE = COUNTS.from(ClassChange::now);
    private static final Table<ClassChange> OF_TWO_SAMPLES = OF_SAMPLE.plus(List.of(
            Column.of(
                    "instancesChange", "Change in instances", Type.integer(Unit.COUNT_CHANGE), ClassChange::instances),
            BYTES_CHANGE));

    private ClassColumns() {}

    public static Table<ClassChange> ofSample(boolean compared) {
        return compared ? OF_TWO_SAMPLES : OF_SAMPLE;
    }

    private static ClassRow countsOf(ClassTotals type) {
        return new ClassRow(type.name(), type.instances(), type.bytes(), Readings.UNKNOWN);
    }
}
