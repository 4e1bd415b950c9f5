package org.heapspy.timeline;

import java.util.List;
import java.util.Set;
import org.heapspy.model.CollectionFields;
import org.heapspy.model.GcCollection;
import org.heapspy.timeline.CollectionTable.Column;

/** One row of a {@link CollectionTable}. Sorting a million by one column must not unpack all their fields. */
record PackedCollection(CollectionTable table, int row) implements CollectionFields {
    private static final GcCollection.Cause[] CAUSES = GcCollection.Cause.values();

    @Override
    public long gcId() {
        return table.gcId(row);
    }

    @Override
    public GcCollection.Scope scope() {
        return table.scope(row);
    }

    @Override
    public String name() {
        return table.name(row);
    }

    @Override
    public GcCollection.Cause cause() {
        return CAUSES[(int) number(Column.CAUSE)];
    }

    @Override
    public String causeText() {
        return table.rows().text(row, Column.CAUSE_TEXT);
    }

    @Override
    public long startMicros() {
        return table.startMicros(row);
    }

    @Override
    public long endMicros() {
        return table.endMicros(row);
    }

    @Override
    public long endEpochMillis() {
        return table.endEpochMillis(row);
    }

    @Override
    public List<GcCollection.Pause> pauses() {
        return table.pauseRows(row).stream().mapToObj(table.pauses()::get).toList();
    }

    @Override
    public long pauseCount() {
        return number(Column.PAUSES) + number(Column.UNLISTED_PAUSES);
    }

    @Override
    public long pauseMicros() {
        return table.pauseMicros(row);
    }

    @Override
    public Set<GcCollection.Failure> failures() {
        return table.failures(row);
    }

    @Override
    public GcCollection.MemoryUse heap() {
        return table.heap(row);
    }

    @Override
    public GcCollection.MemoryUse pool(GcCollection.Pool pool) {
        return table.pool(row, pool);
    }

    @Override
    public long promotedBytes() {
        return table.promotedBytes(row);
    }

    @Override
    public boolean estimated() {
        return table.isEstimated(row);
    }

    @Override
    public GcCollection.CpuTimes cpu() {
        return new GcCollection.CpuTimes(
                number(Column.USER_TIME), number(Column.SYSTEM_TIME), number(Column.REAL_TIME));
    }

    @Override
    public List<Long> survivorBytesByAge() {
        return table.ageRows(row).stream()
                .mapToObj(age -> table.ages().number(age, 0))
                .toList();
    }

    @Override
    public long lastSafepoint() {
        return table.lastSafepoint(row);
    }

    @Override
    public int process() {
        return table.process(row);
    }

    private long number(Column column) {
        return table.rows().number(row, column);
    }
}
