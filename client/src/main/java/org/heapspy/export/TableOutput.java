package org.heapspy.export;

import java.io.IOException;
import org.heapspy.table.Column;
import org.heapspy.table.Table;

/** Where one table is written. */
public interface TableOutput {
    /** Opens the table without the columns that hold the program's values. */
    default <R> RowWriter<R> open(Table<R> table) throws IOException {
        return openWhole(table.without(Column::holdsUserValues));
    }

    <R> RowWriter<R> openWhole(Table<R> table) throws IOException;

    /** Call this after the last row. */
    void finish() throws IOException;
}
