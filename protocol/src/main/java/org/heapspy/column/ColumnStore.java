package org.heapspy.column;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Supplier;

/** Where the columns of one heap lie. Scratch columns go when nothing refers to them. */
public interface ColumnStore {
    ColumnStore JAVA_HEAP = bytes -> ByteBuffer.allocate(bytes).order(ByteOrder.nativeOrder());

    /** Makes and fills the columns of an index. It must give the same result each time. */
    interface Indexer<E extends Exception> {
        void fill(Columns columns) throws E;
    }

    /** Scratch zeros, in the processor's byte order. */
    ByteBuffer segment(int bytes);

    /** The columns that an earlier command kept under a name, or else those that are made now. They hold no user's values. */
    default <E extends Exception> Columns index(String name, Indexer<E> indexer) throws E {
        var columns = new Columns((column, bytes) -> scratch(bytes));
        indexer.fill(columns);
        return columns;
    }

    /** An index that is small enough for our own heap. */
    default long[] figures(String name, Supplier<long[]> work) {
        return index(name, columns -> columns.put(name, work.get())).array(name);
    }

    default IntColumn ints(long size) {
        return new IntColumn(scratch(size * Integer.BYTES));
    }

    default LongColumn longs(long size) {
        return new LongColumn(scratch(size * Long.BYTES));
    }

    default Segments scratch(long bytes) {
        return Segments.of(bytes, (start, size) -> segment(size));
    }
}
