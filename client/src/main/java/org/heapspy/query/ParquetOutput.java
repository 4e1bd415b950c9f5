package org.heapspy.query;

import java.io.IOException;
import java.io.OutputStream;
import java.sql.SQLException;
import org.heapspy.export.RowWriter;
import org.heapspy.export.TableOutput;
import org.heapspy.table.Table;
import org.jspecify.annotations.Nullable;

/** Collects a table's rows in the engine, which then writes them as Parquet. */
public final class ParquetOutput implements TableOutput {
    private final Database database;
    private final OutputStream out;
    private @Nullable LoadedTable<?> loaded;

    public ParquetOutput(Database database, OutputStream out) {
        this.database = database;
        this.out = out;
    }

    @Override
    public <R> RowWriter<R> openWhole(Table<R> table) throws IOException {
        LoadedTable<R> created = database.create(table, column -> true);
        loaded = created;
        return created.rows;
    }

    @Override
    public void finish() throws IOException {
        try {
            if (loaded != null) {
                loaded.finish();
                database.writeParquet(loaded.select(null), out);
            }
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
