package org.heapspy.export;

import java.io.IOException;
import java.io.Writer;
import org.heapspy.table.Column;
import org.heapspy.table.Table;

/** The forms in which a table is written. */
public enum Format {
    JSONL,
    CSV;

    /** It leaves out a user's values. */
    public <R> RowWriter<R> writer(Writer out, Table<R> table) throws IOException {
        Table<R> written = table.without(Column::holdsUserValues);
        return this == CSV ? CsvLines.writer(out, written) : JsonLines.writer(out, written);
    }
}
