package org.heapspy.analysis.tables;

import java.util.List;
import org.heapspy.analysis.suspects.Suspect;
import org.heapspy.analysis.suspects.Suspects;
import org.heapspy.model.OldObjects;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.heapspy.table.Type;

/** The table of a flight recording's leak suspects. */
public final class SuspectColumns {
    public static final Column<Suspect, String> HOLDER = Column.textUnlessEmpty("holder", "Holder", Suspect::holder);
    public static final Column<Suspect, List<String>> PATH =
            Column.listUnlessEmpty("path", "Path from the root", Type.TEXT, Suspect::path);
    public static final Column<Suspect, String> CLASS =
            Column.textUnlessEmpty("mainClass", "Class", Suspect::mainClass);
    public static final Column<Suspect, Long> GROWTH =
            Column.number("growthBytes", "Growth, estimate", Type.BYTES, Suspect::growthBytes);

    public static final Column<Suspect, String> LINE = Column.textUnlessEmpty("line", "Allocated at", Suspect::line);
    public static final Column<Suspect, Suspect.Trend> TREND =
            Column.of("trend", "Trend", Type.choice(Suspect.Trend.class), Suspect::trend);
    public static final Column<Suspect, Long> SAMPLES =
            Column.number("samples", "Samples", Type.COUNT, Suspect::samples);
    public static final Column<Suspect, Long> PROCESS = Column.number("process", "Process", Type.ID, Suspect::process);

    public static final Table<Suspect> TABLE = new Table<>(List.of(
            HOLDER,
            PATH,
            CLASS,
            GROWTH,
            Column.number("bytesPerSecond", "Per second, estimate", Type.BYTES, Suspect::bytesPerSecond),
            LINE,
            TREND,
            SAMPLES,
            PROCESS,
            Column.of("keepsGrowing", "Keeps growing", Type.FLAG, Suspect::keepsGrowing)));

    private SuspectColumns() {}

    public static RowSource<Suspect> rows() {
        return RowSource.ofReports(
                TABLE, OldObjects.class, (old, rows) -> Suspects.of(old).all().forEach(rows));
    }
}
