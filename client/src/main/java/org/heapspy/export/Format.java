package org.heapspy.export;

import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** The forms in which a table is written. */
public enum Format {
    JSONL,
    CSV;

    public RowWriter rows(Writer out, List<String> columns) throws IOException {
        return this == CSV ? RowWriter.csv(out, columns) : RowWriter.jsonLines(out, columns);
    }
}
