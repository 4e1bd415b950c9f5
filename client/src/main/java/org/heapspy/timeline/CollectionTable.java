package org.heapspy.timeline;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.heapspy.model.CollectionFields;
import org.heapspy.model.GcCollection;
import org.heapspy.model.GcCollection.Failure;
import org.heapspy.model.GcCollection.MemoryUse;
import org.heapspy.model.GcCollection.Pool;
import org.heapspy.model.GcCollection.Scope;
import org.heapspy.model.GcCollection.UnlistedPauses;

/**
 * The collections of a run, by row, in the order of their arrival. It never changes, and any thread may read it.
 * {@link #get} unpacks a whole {@link GcCollection}, and the other methods read one field more cheaply.
 */
public record CollectionTable(PackedRows rows, PauseTable pauses, PackedRows ages) {
    private static final Scope[] SCOPES = Scope.values();
    private static final int USE_COLUMNS = 3;
    static final int HEAP_COLUMN = Column.values().length;
    static final int COLUMNS = HEAP_COLUMN + USE_COLUMNS * (1 + Pool.values().length);

    /** After these come the use before, the use after and the capacity, of the heap and then of each pool. */
    enum Column {
        GC_ID,
        SCOPE,
        NAME,
        CAUSE,
        CAUSE_TEXT,
        START,
        LENGTH,
        END_EPOCH,
        FIRST_PAUSE,
        PAUSES,
        FAILURES,
        POOLS,
        PROMOTED,
        ESTIMATED,
        USER_TIME,
        SYSTEM_TIME,
        REAL_TIME,
        FIRST_AGE,
        AGES,
        LAST_SAFEPOINT,
        EARLIER_SAFEPOINTS,
        LAST_RESORT,
        PROCESS,
        LIVE,
        UNLISTED_PAUSES,
        UNLISTED_TIME
    }

    /** The rows that are kept. */
    public Span span() {
        return rows.span();
    }

    public GcCollection get(int row) {
        Map<Pool, MemoryUse> pools = new EnumMap<>(Pool.class);
        setOf(Pool.class, rows.number(row, Column.POOLS)).forEach(pool -> pools.put(pool, pool(row, pool)));
        CollectionFields fields = fields(row);
        return new GcCollection(
                gcId(row),
                scope(row),
                name(row),
                fields.cause(),
                fields.causeText(),
                startMicros(row),
                endMicros(row),
                endEpochMillis(row),
                fields.pauses(),
                failures(row),
                heap(row),
                pools,
                promotedBytes(row),
                isEstimated(row),
                fields.cpu(),
                fields.survivorBytesByAge(),
                firstSafepoint(row),
                lastSafepoint(row),
                rows.number(row, Column.LAST_RESORT) != 0,
                process(row),
                rows.number(row, Column.LIVE),
                new UnlistedPauses(rows.number(row, Column.UNLISTED_PAUSES), rows.number(row, Column.UNLISTED_TIME)));
    }

    /** It unpacks only the fields that are read. */
    public CollectionFields fields(int row) {
        return new PackedCollection(this, row);
    }

    public int process(int row) {
        return (int) rows.number(row, Column.PROCESS);
    }

    public long gcId(int row) {
        return rows.number(row, Column.GC_ID);
    }

    public Scope scope(int row) {
        return SCOPES[(int) rows.number(row, Column.SCOPE)];
    }

    public String name(int row) {
        return rows.text(row, Column.NAME);
    }

    public long startMicros(int row) {
        return rows.number(row, Column.START);
    }

    public long endMicros(int row) {
        return startMicros(row) + rows.number(row, Column.LENGTH);
    }

    public long endEpochMillis(int row) {
        return rows.number(row, Column.END_EPOCH);
    }

    /** Its rows in {@link #pauses}. */
    public Span pauseRows(int row) {
        return spanOf(row, Column.FIRST_PAUSE, Column.PAUSES);
    }

    public long pauseMicros(int row) {
        Span own = pauseRows(row);
        return own.size() == 0
                ? rows.number(row, Column.UNLISTED_TIME)
                : own.stream().mapToLong(pauses::micros).sum();
    }

    public Set<Failure> failures(int row) {
        return setOf(Failure.class, rows.number(row, Column.FAILURES));
    }

    public MemoryUse heap(int row) {
        return use(row, HEAP_COLUMN);
    }

    public MemoryUse pool(int row, Pool pool) {
        return use(row, columnOf(pool));
    }

    public long promotedBytes(int row) {
        return rows.number(row, Column.PROMOTED);
    }

    public boolean isEstimated(int row) {
        return rows.number(row, Column.ESTIMATED) != 0;
    }

    public long firstSafepoint(int row) {
        return lastSafepoint(row) - rows.number(row, Column.EARLIER_SAFEPOINTS);
    }

    public long lastSafepoint(int row) {
        return rows.number(row, Column.LAST_SAFEPOINT);
    }

    Span ageRows(int row) {
        return spanOf(row, Column.FIRST_AGE, Column.AGES);
    }

    static int columnOf(Pool pool) {
        return HEAP_COLUMN + USE_COLUMNS * (1 + pool.ordinal());
    }

    private MemoryUse use(int row, int column) {
        return new MemoryUse(rows.number(row, column), rows.number(row, column + 1), rows.number(row, column + 2));
    }

    private Span spanOf(int row, Column first, Column count) {
        int from = (int) rows.number(row, first);
        return new Span(from, from + (int) rows.number(row, count));
    }

    private static <E extends Enum<E>> Set<E> setOf(Class<E> type, long bits) {
        if (bits == 0) {
            return Set.of();
        }
        Set<E> set = EnumSet.allOf(type);
        set.removeIf(each -> (bits >> each.ordinal() & 1) == 0);
        return set;
    }
}
