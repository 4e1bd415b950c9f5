package org.heapspy.export;

import java.io.IOException;
import java.io.Writer;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;

/** Writes one of the tables of {@code heapspy export}, a frame at a time. */
public interface FrameExport {
    /** Writes and flushes all of a frame's lines. */
    void write(Frame frame) throws IOException;

    static FrameExport frames(Writer out, Format format, Run run) throws IOException {
        return format == Format.JSONL
                ? new FrameLines(out, run)
                : new TileRows(format.rows(out, TileRows.COLUMNS), run);
    }

    static FrameExport summaries(Writer out, Format format, Run run) throws IOException {
        return new SummaryRows(format.rows(out, SummaryRows.COLUMNS), run);
    }
}
