package org.heapspy.timeline;

import org.heapspy.model.GcCollection;

/** The pauses of a {@link CollectionTable}, by row. */
public record PauseTable(PackedRows rows) {
    enum Column {
        NAME,
        START,
        LENGTH,
        SAFEPOINT
    }

    public Span span() {
        return rows.span();
    }

    public GcCollection.Pause get(int row) {
        return new GcCollection.Pause(
                rows.text(row, Column.NAME), rows.number(row, Column.START), micros(row), safepoint(row));
    }

    public long micros(int row) {
        return rows.number(row, Column.LENGTH);
    }

    public long endMicros(int row) {
        return rows.number(row, Column.START) + micros(row);
    }

    public long safepoint(int row) {
        return rows.number(row, Column.SAFEPOINT);
    }
}
