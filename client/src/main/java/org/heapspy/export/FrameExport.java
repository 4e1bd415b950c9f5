package org.heapspy.export;

import java.io.IOException;
import java.io.Writer;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;

/** Writes one of the tables of {@code heapspy export}, a frame at a time. */
public interface FrameExport {
    enum Table {
        FRAMES,
        SUMMARIES
    }

    enum Format {
        JSONL,
        CSV
    }

    /** Writes and flushes all of a frame's lines. */
    void write(Frame frame) throws IOException;

    static FrameExport to(Writer out, Table table, Format format, Run run) throws IOException {
        if (table == Table.FRAMES) {
            return format == Format.JSONL
                    ? new FrameLines(out, run)
                    : new TileRows(RowWriter.csv(out, TileRows.COLUMNS), run);
        }
        return new SummaryRows(
                format == Format.CSV
                        ? RowWriter.csv(out, SummaryRows.COLUMNS)
                        : RowWriter.jsonLines(out, SummaryRows.COLUMNS),
                run);
    }
}
