package org.heapspy.timeline;

import org.heapspy.model.Stall;
import org.heapspy.timeline.StallTable.Column;

/** Collects the {@link StallTable} of a run, on one thread. */
final class StallTableBuilder {
    private final PackedRowsBuilder rows = new PackedRowsBuilder(Column.values().length, 1);

    StallTable table() {
        return new StallTable(rows.rows());
    }

    void add(Stall stall) {
        rows.set(Column.KIND, stall.kind().ordinal());
        rows.set(Column.START, stall.startMicros());
        rows.set(Column.LENGTH, stall.micros());
        rows.set(Column.THREAD, stall.thread());
        rows.set(Column.STOPPED, stall.stoppedMicros());
        rows.set(Column.PROCESS, stall.process());
        rows.finishRow();
    }

    void dropOldest() {
        rows.dropBefore(rows.rows().first() + 1);
    }

    /** Drops the oldest stalls, as long as they ended before this time. */
    void dropBefore(long micros) {
        StallTable old = table();
        rows.dropWhile(row -> old.endMicros(row) < micros);
    }
}
