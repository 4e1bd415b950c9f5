package org.heapspy.export;

import java.io.IOException;
import java.io.Writer;
import java.util.Optional;
import org.heapspy.analysis.tables.RowSource;
import org.heapspy.model.Frame;
import org.heapspy.model.Report;
import org.heapspy.model.Run;

/** Writes a table while its run arrives. */
public interface TableExport {
    /** A frame's rows are flushed at once, and a report's if the source is live. */
    void frame(Frame frame) throws IOException;

    default void report(Report report) throws IOException {}

    /** Writes the last rows, and returns whether the table had any rows. */
    boolean finish() throws IOException;

    /** In JSON, a line has a whole frame. */
    static TableExport ofFrames(Writer out, Run run) throws IOException {
        return new FrameLines(out, run);
    }

    /** Empty for a table whose rows are known only once the run has been read. */
    static Optional<TableExport> of(TableName table, TableOutput out, Run run, boolean isLive) throws IOException {
        RowSource<?> rows = table.rows(run, isLive).orElse(null);
        return rows == null ? Optional.empty() : Optional.of(of(rows, out, table.isOfFrames(), isLive));
    }

    private static <R> TableExport of(RowSource<R> source, TableOutput out, boolean ofFrames, boolean isLive)
            throws IOException {
        RowWriter<R> rows = out.open(source.table());
        return new TableExport() {
            @Override
            public void frame(Frame frame) throws IOException {
                source.frame(frame, rows);
                if (ofFrames) {
                    rows.flush();
                }
            }

            @Override
            public void report(Report report) throws IOException {
                source.report(report, rows);
                if (isLive) {
                    rows.flush();
                }
            }

            @Override
            public boolean finish() throws IOException {
                source.finish(rows);
                rows.flush();
                return rows.hasRows();
            }
        };
    }
}
