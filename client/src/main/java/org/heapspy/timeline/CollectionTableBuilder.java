package org.heapspy.timeline;

import java.util.Set;
import org.heapspy.model.GcCollection;
import org.heapspy.timeline.CollectionTable.Column;

/** Collects the {@link CollectionTable} of a run, on one thread. */
final class CollectionTableBuilder {
    private final PackedRowsBuilder rows = new PackedRowsBuilder(CollectionTable.COLUMNS, 2);
    private final PackedRowsBuilder pauses = new PackedRowsBuilder(PauseTable.Column.values().length, 1);
    private final PackedRowsBuilder ages = new PackedRowsBuilder(1, 0);

    CollectionTable table() {
        return new CollectionTable(rows.rows(), new PauseTable(pauses.rows()), ages.rows());
    }

    void add(GcCollection collection) {
        rows.set(Column.GC_ID, collection.gcId());
        rows.set(Column.SCOPE, collection.scope().ordinal());
        rows.set(Column.NAME, collection.name());
        rows.set(Column.CAUSE, collection.cause().ordinal());
        rows.set(Column.CAUSE_TEXT, collection.causeText());
        rows.set(Column.START, collection.startMicros());
        rows.set(Column.LENGTH, collection.endMicros() - collection.startMicros());
        rows.set(Column.END_EPOCH, collection.endEpochMillis());
        rows.set(Column.FIRST_PAUSE, pauses.rows().end());
        rows.set(Column.PAUSES, collection.pauses().size());
        rows.set(Column.FAILURES, bitsOf(collection.failures()));
        rows.set(Column.POOLS, bitsOf(collection.pools().keySet()));
        rows.set(Column.PROMOTED, collection.promotedBytes());
        rows.set(Column.ESTIMATED, collection.estimated() ? 1 : 0);
        rows.set(Column.USER_TIME, collection.cpu().userMicros());
        rows.set(Column.SYSTEM_TIME, collection.cpu().systemMicros());
        rows.set(Column.REAL_TIME, collection.cpu().realMicros());
        rows.set(Column.FIRST_AGE, ages.rows().end());
        rows.set(Column.AGES, collection.survivorBytesByAge().size());
        rows.set(Column.LAST_SAFEPOINT, collection.lastSafepoint());
        rows.set(Column.EARLIER_SAFEPOINTS, collection.lastSafepoint() - collection.firstSafepoint());
        rows.set(Column.LAST_RESORT, collection.lastResort() ? 1 : 0);
        rows.set(Column.PROCESS, collection.process());
        rows.set(Column.LIVE, collection.liveBytes());
        rows.set(Column.UNLISTED_PAUSES, collection.unlisted().count());
        rows.set(Column.UNLISTED_TIME, collection.unlisted().micros());
        set(CollectionTable.HEAP_COLUMN, collection.heap());
        for (GcCollection.Pool pool : GcCollection.Pool.values()) {
            set(CollectionTable.columnOf(pool), collection.pool(pool));
        }
        rows.finishRow();
        collection.pauses().forEach(this::add);
        for (long bytes : collection.survivorBytesByAge()) {
            ages.set(0, bytes);
            ages.finishRow();
        }
    }

    /** Drops the oldest collections, as long as all their frames come before this safepoint. */
    void dropBefore(long safepoint) {
        CollectionTable old = table();
        rows.dropWhile(row -> old.lastSafepoint(row) < safepoint);
        int last = rows.rows().first() - 1;
        if (old.span().has(last)) {
            pauses.dropBefore(old.pauseRows(last).to());
            ages.dropBefore(old.ageRows(last).to());
        }
    }

    private void add(GcCollection.Pause pause) {
        pauses.set(PauseTable.Column.NAME, pause.name());
        pauses.set(PauseTable.Column.START, pause.startMicros());
        pauses.set(PauseTable.Column.LENGTH, pause.micros());
        pauses.set(PauseTable.Column.SAFEPOINT, pause.safepoint());
        pauses.finishRow();
    }

    private void set(int column, GcCollection.MemoryUse use) {
        rows.set(column, use.before());
        rows.set(column + 1, use.after());
        rows.set(column + 2, use.capacity());
    }

    private static long bitsOf(Set<? extends Enum<?>> set) {
        long bits = 0;
        for (Enum<?> each : set) {
            bits |= 1L << each.ordinal();
        }
        return bits;
    }
}
