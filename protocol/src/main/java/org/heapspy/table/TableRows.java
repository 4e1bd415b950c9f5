package org.heapspy.table;

import java.util.function.Supplier;
import java.util.stream.Stream;

/** A table with its rows, which are worked out when they are asked for. */
public record TableRows<R>(Table<R> table, Supplier<Stream<R>> rows) {
    /** Includes the columns with the program's own values, for a user who has asked for them. */
    public TableRows<R> revealed() {
        return new TableRows<>(table.revealed(), rows);
    }
}
