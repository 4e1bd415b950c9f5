package org.heapspy.column;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Supplier;

/** Allocates the columns of one heap. Scratch columns are freed when nothing refers to them. */
public interface ColumnStore {
    ColumnStore JAVA_HEAP = bytes -> ByteBuffer.allocate(bytes).order(ByteOrder.nativeOrder());

    /** The share of heapspy's own heap that may be in use before columns are stored outside it. */
    double MOST_OF_HEAP = 0.4;

    /** Makes and fills the columns of an index. It must give the same result each time. */
    interface Indexer<E extends Exception> {
        void fill(Columns columns) throws E;
    }

    /** A zeroed scratch buffer, in native byte order. */
    ByteBuffer segment(int bytes);

    /**
     * Loads the columns that an earlier command cached under this name, or builds them. They must hold no values from
     * the user's program.
     */
    default <E extends Exception> Columns index(String name, Indexer<E> indexer) throws E {
        Columns columns = scratchIndex();
        indexer.fill(columns);
        return columns;
    }

    /** An empty index that is never cached. */
    default Columns scratchIndex() {
        return new Columns(this, (column, bytes) -> scratch(bytes));
    }

    /** An index that is small enough for our own heap. */
    default long[] figures(String name, Supplier<long[]> work) {
        return index(name, columns -> columns.put(name, work.get())).array(name);
    }

    default IntColumn ints(long size) {
        return fitsArray(size * Integer.BYTES)
                ? new IntColumn(new int[(int) size])
                : new IntColumn(scratch(size * Integer.BYTES));
    }

    default LongColumn longs(long size) {
        return fitsArray(size * Long.BYTES)
                ? new LongColumn(new long[(int) size])
                : new LongColumn(scratch(size * Long.BYTES));
    }

    /** Stores each value in four bytes if the range allows, and otherwise in eight. */
    default LongColumn longs(long size, LongColumn.Range range) {
        return range.isNarrow() ? new LongColumn(ints(size), range) : longs(size);
    }

    default boolean fitsArray(long bytes) {
        Runtime ours = Runtime.getRuntime();
        return bytes <= Segments.FULL
                && ours.totalMemory() - ours.freeMemory() + bytes <= MOST_OF_HEAP * ours.maxMemory();
    }

    default Segments scratch(long bytes) {
        return Segments.of(bytes, (start, size) -> segment(size));
    }
}
