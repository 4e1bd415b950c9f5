package org.heapspy.timeline;

import org.heapspy.model.Stall;
import org.heapspy.model.StallFields;

/** The stalls of a run, by row, in the order of their arrival. It never changes, and any thread may read it. */
public record StallTable(PackedRows rows) {
    private static final Stall.Kind[] KINDS = Stall.Kind.values();

    enum Column {
        KIND,
        START,
        LENGTH,
        THREAD,
        STOPPED,
        PROCESS
    }

    /** The rows that are kept. */
    public Span span() {
        return rows.span();
    }

    public Stall get(int row) {
        return new Stall(kind(row), startMicros(row), micros(row), thread(row), stoppedMicros(row), process(row));
    }

    /** It unpacks only the fields that are read. */
    public StallFields fields(int row) {
        return new Packed(this, row);
    }

    public int process(int row) {
        return (int) rows.number(row, Column.PROCESS);
    }

    public Stall.Kind kind(int row) {
        return KINDS[(int) rows.number(row, Column.KIND)];
    }

    public long startMicros(int row) {
        return rows.number(row, Column.START);
    }

    public long micros(int row) {
        return rows.number(row, Column.LENGTH);
    }

    public String thread(int row) {
        return rows.text(row, Column.THREAD);
    }

    public long stoppedMicros(int row) {
        return rows.number(row, Column.STOPPED);
    }

    /** When its threads ran again, or its start if that is not known. */
    public long endMicros(int row) {
        return startMicros(row) + Math.max(0, Math.max(micros(row), stoppedMicros(row)));
    }

    private record Packed(StallTable table, int row) implements StallFields {
        @Override
        public Stall.Kind kind() {
            return table.kind(row);
        }

        @Override
        public long startMicros() {
            return table.startMicros(row);
        }

        @Override
        public long micros() {
            return table.micros(row);
        }

        @Override
        public String thread() {
            return table.thread(row);
        }

        @Override
        public long stoppedMicros() {
            return table.stoppedMicros(row);
        }

        @Override
        public int process() {
            return table.process(row);
        }
    }
}
