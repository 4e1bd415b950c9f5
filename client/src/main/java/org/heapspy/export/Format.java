package org.heapspy.export;

import java.io.IOException;
import java.io.Writer;
import org.heapspy.table.Table;

/** The forms in which a table is written. */
public enum Format {
    JSONL,
    CSV,
    /** Aligned, for people. */
    TABLE,
    /** A binary format, which the query engine writes. */
    PARQUET;

    /** Not for Parquet, which is binary. */
    public TableOutput to(Writer out) {
        return new TableOutput() {
            @Override
            public <R> RowWriter<R> openWhole(Table<R> table) throws IOException {
                return switch (Format.this) {
                    case JSONL -> JsonLines.writer(out, table);
                    case CSV -> CsvLines.writer(out, table);
                    case TABLE -> AlignedLines.writer(out, table);
                    case PARQUET -> throw new IllegalStateException("Parquet is binary");
                };
            }

            @Override
            public void finish() throws IOException {
                out.flush();
            }
        };
    }
}
