package org.heapspy.export;

import java.io.Flushable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Writes a table a row at a time. A failed write is an {@link UncheckedIOException}, as it is from a sink. */
public final class RowWriter<R> implements Consumer<R>, Flushable {
    public interface Line<R> {
        void write(R row) throws IOException;
    }

    private final Line<R> line;
    private final Flushable out;
    private boolean hasRows;

    public RowWriter(Line<R> line, Flushable out) {
        this.line = line;
        this.out = out;
    }

    @Override
    public void accept(R row) {
        hasRows = true;
        try {
            line.write(row);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes and flushes the rows. Unlike {@link #accept}, this throws a checked exception. */
    public void writeAll(Stream<R> rows) throws IOException {
        for (var each = rows.iterator(); each.hasNext(); ) {
            line.write(each.next());
        }
        flush();
    }

    public boolean hasRows() {
        return hasRows;
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }
}
