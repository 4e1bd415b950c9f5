package org.heapspy.table;

import static org.heapspy.table.Column.number;

import java.util.List;
import org.heapspy.model.GcCollection.Pause;

/** The table of pauses. */
public final class PauseColumns {
    /** A pause, with the id and the process of its collection. */
    public record Row(Pause pause, long gcId, int process) {}

    public static final Column<Pause, Long> START = number("startMs", "Start", Type.UPTIME, Pause::startMicros);
    public static final Column<Pause, Long> DURATION = number("durationMs", "Pause", Type.DURATION, Pause::micros);
    public static final Column<Pause, String> PHASE = Column.textUnlessEmpty("phase", "Phase", Pause::name);

    /** The columns of a pause that is nested in its collection's row. */
    static final Table<Pause> OWN = new Table<>(List.of(START, DURATION, PHASE));

    public static final Table<Row> TABLE = new Table<>(List.of(
            START.from(Row::pause),
            DURATION.from(Row::pause),
            number("gcId", "GC", Type.ID, Row::gcId),
            PHASE.from(Row::pause),
            number("process", "Process", Type.ID, Row::process)));

    private PauseColumns() {}
}
