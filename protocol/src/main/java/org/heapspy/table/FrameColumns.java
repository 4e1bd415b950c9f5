package org.heapspy.table;

import static org.heapspy.table.Column.number;

import java.util.List;
import org.heapspy.model.Frame;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.heapspy.model.Safepoint;

/** The columns that describe a frame's safepoint. The frame's spaces are not included. */
public final class FrameColumns {
    public record Row(Safepoint safepoint, String event, Readings readings) {
        public static Row of(Run run, Frame frame) {
            return new Row(frame.safepoint(), run.nameOf(frame), frame.readings());
        }
    }

    public static final Column<Safepoint, Long> INDEX = number("index", "Safepoint", Type.ID, Safepoint::index);
    public static final Column<Row, String> EVENT = Column.text("event", "Event", Row::event);
    public static final Column<Safepoint, Long> TIME = Column.of("timeMs", "Time", Type.UPTIME, Safepoint::timeMicros);
    public static final Column<Safepoint, Long> ELAPSED =
            Column.of("elapsedMs", "Elapsed", Type.DURATION, Safepoint::elapsedMicros);
    public static final Column<Safepoint, Long> COMPENSATION =
            Column.of("compensationMs", "Compensation", Type.DURATION, Safepoint::compensationMicros);

    public static final Column<Readings, Long> GC_ID = number("gcId", "GC", Type.ID, Readings::gcId);
    public static final Column<Readings, Readings.Phase> PHASE = Column.of(
            "phase",
            "Phase",
            Type.choice(Readings.Phase.class),
            known -> known.phase() == Readings.Phase.NONE ? null : known.phase());
    public static final Column<Readings, String> CAUSE = Column.textUnlessEmpty("cause", "Cause", Readings::cause);
    public static final Column<Readings, Long> PAUSE = number("pauseMs", "Pause", Type.DURATION, Readings::pauseMicros);
    public static final Column<Readings, Long> USED = number("usedBytes", "Used", Type.BYTES, Readings::usedBytes);
    public static final Column<Readings, Long> CAPACITY =
            number("capacityBytes", "Capacity", Type.BYTES, Readings::capacityBytes);
    public static final Column<Readings, Long> LIMIT = number("limitBytes", "Limit", Type.BYTES, Readings::limitBytes);
    public static final Column<Readings, Long> ALLOCATED =
            number("allocatedBytes", "Allocated", Type.BYTES, Readings::allocatedBytes);

    public static final Column<Readings, Long> RESIDENT =
            number("residentBytes", "Resident", Type.BYTES, Readings::residentBytes);

    /** The first columns of every table whose rows belong to a frame. */
    public static final Table<Row> MOMENT =
            new Table<>(List.of(INDEX.from(Row::safepoint), EVENT, TIME.from(Row::safepoint)));

    public static final Table<Row> TABLE = MOMENT.plus(List.of(
            ELAPSED.from(Row::safepoint),
            COMPENSATION.from(Row::safepoint),
            GC_ID.from(Row::readings),
            PHASE.from(Row::readings),
            CAUSE.from(Row::readings),
            PAUSE.from(Row::readings),
            USED.from(Row::readings),
            CAPACITY.from(Row::readings),
            LIMIT.from(Row::readings),
            ALLOCATED.from(Row::readings),
            RESIDENT.from(Row::readings)));

    private FrameColumns() {}
}
