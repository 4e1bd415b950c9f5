package org.heapspy.table;

import static org.heapspy.table.Column.number;

import java.util.List;
import org.heapspy.model.CollectionFields;
import org.heapspy.model.GcCollection;
import org.heapspy.model.GcCollection.Cause;
import org.heapspy.model.GcCollection.Failure;
import org.heapspy.model.GcCollection.Pause;
import org.heapspy.model.GcCollection.Scope;
import org.heapspy.model.Readings;

/** The table of collections. */
public final class CollectionColumns {
    public static final Type<Failure> FAILURE = Type.choice(Failure.class);

    public static final Column<CollectionFields, Scope> SCOPE =
            Column.of("scope", "Scope", Type.choice(Scope.class), CollectionFields::scope);
    public static final Column<CollectionFields, String> NAME = Column.text("name", "Name", CollectionFields::name);
    public static final Column<CollectionFields, Long> START =
            number("startMs", "Start", Type.UPTIME, CollectionFields::startMicros);
    public static final Column<CollectionFields, Long> END =
            number("endMs", "End", Type.UPTIME, CollectionFields::endMicros);
    public static final Column<CollectionFields, Long> PAUSES =
            number("pauses", "Pauses", Type.COUNT, CollectionFields::pauseCount);
    public static final Column<CollectionFields, Long> PAUSED =
            number("pauseMs", "Pause", Type.DURATION, gc -> gc.pauseCount() == 0 ? 0 : gc.pauseMicros());
    public static final Column<CollectionFields, List<Failure>> FAILURES =
            Column.of("failures", "Failures", FAILURE.list(), gc -> List.copyOf(gc.failures()));
    public static final Column<CollectionFields, Long> SAFEPOINT =
            number("safepoint", "Safepoint", Type.ID, CollectionFields::lastSafepoint);
    public static final Column<CollectionFields, Long> GC_ID = number("gcId", "GC", Type.ID, CollectionFields::gcId);
    public static final Column<CollectionFields, String> CAUSE =
            Column.textUnlessEmpty("cause", "Cause", CollectionFields::causeText);
    public static final Column<CollectionFields, Long> CLOCK_END =
            number("end", "Clock time", Type.CLOCK, CollectionFields::endEpochMillis);
    public static final Column<CollectionFields, Long> USED_BEFORE =
            number("usedBefore", "Before", Type.BYTES, gc -> gc.heap().before());
    public static final Column<CollectionFields, Long> USED_AFTER =
            number("usedAfter", "After", Type.BYTES, gc -> gc.heap().after());
    public static final Column<CollectionFields, Long> CAPACITY =
            number("capacityBytes", "Capacity", Type.BYTES, gc -> gc.heap().capacity());
    public static final Column<CollectionFields, Long> PROMOTED =
            number("promotedBytes", "Promoted", Type.BYTES, CollectionFields::promotedBytes);
    public static final Column<CollectionFields, Long> METASPACE = number(
            "metaspaceBytes",
            "Metaspace",
            Type.BYTES,
            gc -> gc.pool(GcCollection.Pool.METASPACE).after());
    public static final Column<CollectionFields, Boolean> PROMOTED_ESTIMATED = Column.of(
            "promotedEstimated",
            "Promoted is an estimate",
            Type.FLAG,
            gc -> (gc.estimated() && gc.promotedBytes() != Readings.UNKNOWN) ? true : null);
    public static final Column<CollectionFields, Long> USER_TIME =
            number("userMs", "User time", Type.DURATION, gc -> gc.cpu().userMicros());
    public static final Column<CollectionFields, Long> SYSTEM_TIME =
            number("systemMs", "System time", Type.DURATION, gc -> gc.cpu().systemMicros());
    public static final Column<CollectionFields, Long> REAL_TIME =
            number("realMs", "Real time", Type.DURATION, gc -> gc.cpu().realMicros());
    public static final Column<CollectionFields, List<Long>> SURVIVORS = Column.listUnlessEmpty(
            "survivorBytesByAge", "Survivors by age", Type.BYTES, CollectionFields::survivorBytesByAge);
    public static final Column<CollectionFields, Long> PROCESS =
            number("process", "Process", Type.ID, CollectionFields::process);
    public static final Column<CollectionFields, Cause> CAUSE_KIND = Column.of(
            "causeKind",
            "Kind of cause",
            Type.choice(Cause.class),
            gc -> gc.cause() == Cause.UNKNOWN ? null : gc.cause());
    public static final Column<CollectionFields, List<Pause>> EACH_PAUSE = Column.listUnlessEmpty(
            "eachPause", "Each pause", Type.rowOf(PauseColumns.OWN), CollectionColumns::pausesUnlessImplied);

    public static final Table<CollectionFields> TABLE = new Table<>(List.of(
            SCOPE,
            NAME,
            START,
            END,
            PAUSES,
            PAUSED,
            FAILURES,
            SAFEPOINT,
            GC_ID,
            CAUSE,
            CLOCK_END,
            USED_BEFORE,
            USED_AFTER,
            CAPACITY,
            PROMOTED,
            METASPACE,
            PROMOTED_ESTIMATED,
            USER_TIME,
            SYSTEM_TIME,
            REAL_TIME,
            SURVIVORS,
            PROCESS,
            CAUSE_KIND,
            EACH_PAUSE));

    private CollectionColumns() {}

    /** Empty for a single pause that the other columns already describe, since listing it would slow down exports. */
    private static List<Pause> pausesUnlessImplied(CollectionFields gc) {
        List<Pause> pauses = gc.pauses();
        if (pauses.size() != 1) {
            return pauses;
        }
        Pause only = pauses.get(0);
        Pause implied = Pause.endingAt(gc.name(), gc.endMicros(), only.micros(), only.safepoint());
        return only.equals(implied) ? List.of() : pauses;
    }
}
