package org.heapspy.column;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Supplier;

/** Allocates the columns of one heap. Scratch columns are freed when nothing refers to them. */
public interface ColumnStore {
    /** For small heaps, whose columns are all Java arrays unless they are too long for one. */
    ColumnStore JAVA_HEAP = new ColumnStore() {
        @Override
        public ByteBuffer segment(int bytes) {
            return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
        }

        @Override
        public long mostHeapBytes() {
            return Long.MAX_VALUE;
        }
    };

    /** Makes and fills the columns of an index. It must give the same result each time. */
    interface Indexer<E extends Exception> {
        void fill(Columns columns) throws E;
    }

    /** A zeroed direct buffer for scratch, in native byte order. */
    ByteBuffer segment(int bytes);

    /** How much of heapspy's own heap may be in use before columns are stored outside it. */
    default long mostHeapBytes() {
        return Runtime.getRuntime().maxMemory() / 5 * 2;
    }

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
        return ArrayColumn.ifRoom(size, this)
                .orElseGet(() -> scratch(size * Integer.BYTES).column());
    }

    default LongColumn longs(long size) {
        return longs(size, LongColumn.Range.ALL);
    }

    /** Stores each value in four bytes if the range allows, and otherwise in eight. */
    default LongColumn longs(long size, LongColumn.Range range) {
        return new LongColumn(ints(range.intsFor(size)), range);
    }

    default Segments scratch(long bytes) {
        return Segments.of(bytes, (start, size) -> segment(size));
    }
}
