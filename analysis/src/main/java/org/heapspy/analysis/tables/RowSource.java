package org.heapspy.analysis.tables;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.heapspy.model.Frame;
import org.heapspy.model.Report;
import org.heapspy.table.Table;

/** Gives the rows of a table while a run arrives, so that the run need not be kept. */
public abstract class RowSource<R> {
    private final Table<R> table;

    RowSource(Table<R> table) {
        this.table = table;
    }

    static <R> RowSource<R> ofFrames(Table<R> table, BiConsumer<Frame, Consumer<R>> rowsOf) {
        return new RowSource<>(table) {
            @Override
            public void frame(Frame frame, Consumer<R> rows) {
                rowsOf.accept(frame, rows);
            }
        };
    }

    public static <R, T> RowSource<R> ofReports(Table<R> table, Class<T> kind, BiConsumer<T, Consumer<R>> rowsOf) {
        return new RowSource<>(table) {
            @Override
            public void report(Report report, Consumer<R> rows) {
                if (kind.isInstance(report)) {
                    rowsOf.accept(kind.cast(report), rows);
                }
            }
        };
    }

    public final Table<R> table() {
        return table;
    }

    public void frame(Frame frame, Consumer<R> rows) {}

    public void report(Report report, Consumer<R> rows) {}

    /** Emits the rows that it has held back. */
    public void finish(Consumer<R> rows) {}
}
