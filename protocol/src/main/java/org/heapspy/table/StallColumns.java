package org.heapspy.table;

import static org.heapspy.table.Column.number;

import java.util.List;
import org.heapspy.model.Stall;
import org.heapspy.model.StallFields;

/** The table of stalls. */
public final class StallColumns {
    public static final Column<StallFields, Long> START =
            number("timeMs", "Start", Type.UPTIME, StallFields::startMicros);
    public static final Column<StallFields, Stall.Kind> KIND =
            Column.of("kind", "Kind", Type.choice(Stall.Kind.class), StallFields::kind);
    public static final Column<StallFields, Long> DURATION =
            number("durationMs", "Length", Type.DURATION, StallFields::micros);
    public static final Column<StallFields, String> THREAD =
            Column.textUnlessEmpty("thread", "Thread", StallFields::thread);
    public static final Column<StallFields, Long> STOPPED =
            number("stoppedMs", "Whole stop", Type.DURATION, StallFields::stoppedMicros);
    public static final Column<StallFields, Long> PROCESS = number("process", "Process", Type.ID, StallFields::process);

    public static final Table<StallFields> TABLE =
            new Table<>(List.of(START, KIND, DURATION, THREAD, STOPPED, PROCESS));

    private StallColumns() {}
}
