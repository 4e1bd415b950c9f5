package org.heapspy.table;

import java.util.function.Supplier;
import java.util.stream.Stream;

/** A table with its rows, which are worked out when they are asked for. */
public record TableRows<R>(Table<R> table, Supplier<Stream<R>> rows) {
    /** For a user who has asked for the program's values. */
    public TableRows<R> revealed() {
        return new TableRows<>(table.revealed(), rows);
    }
}
