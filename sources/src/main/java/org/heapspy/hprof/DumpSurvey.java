package org.heapspy.hprof;

import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.heapspy.column.ColumnStore;
import org.heapspy.column.Columns;
import org.heapspy.column.LongColumn;
import org.heapspy.javaheap.AddressIndex;
import org.heapspy.model.Limits;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.wire.GarbledException;

/** The first pass over a dump's heap: where its classes, roots and objects lie. It goes on past damage where it can. */
final class DumpSurvey {
    private static final long MOST_ADDRESSES = 1L << 40;
    private static final int MOST_ROOTS = 500_000_000;
    private static final int OBJECTS_PER_STRETCH = 1 << 15;

    final AddressIndex addresses;

    /** Ranges of whole sub-records, which threads can read independently. */
    final List<DumpRecords.Part> stretches = new ArrayList<>();

    final Positions classes;
    final Positions roots;

    /** The roots that are threads. */
    final Positions threads;

    private final DumpFile file;
    private final HeapRecords records;
    private final DumpFault fault;
    private final DoubleConsumer progress;
    private int objects;
    private long allAddressBits;
    private long leastAddress = Long.MAX_VALUE;
    private long mostAddress;

    /** Where sub-records start. */
    static final class Positions {
        private final ColumnStore store;
        private final int most;
        private final String things;
        private LongColumn found;
        private int count;

        Positions(ColumnStore store, int most, String things) {
            this.store = store;
            this.most = most;
            this.things = things;
            found = store.longs(1 << 10);
        }

        void add(long at) throws UnsupportedInputException {
            DumpRecords.requireRoom(count, most, things);
            found = found.withRoom(count + 1L, store);
            found.set(count++, at);
        }

        LongColumn copyTo(Columns columns, String name) {
            LongColumn copy = columns.newLongs(name, count);
            IntStream.range(0, count).forEach(at -> copy.set(at, found.get(at)));
            return copy;
        }
    }

    DumpSurvey(DumpRecords dump, DumpFault fault, ColumnStore store, DoubleConsumer progress) throws IOException {
        this.fault = fault;
        this.progress = progress;
        file = dump.file;
        records = new HeapRecords(file);
        addresses = new AddressIndex(store);
        classes = new Positions(store, DumpRecords.MOST_CLASSES, "classes");
        roots = new Positions(store, MOST_ROOTS, "roots");
        threads = new Positions(store, DumpRecords.MOST_THREADS, "threads");
        for (DumpRecords.Part part : dump.parts) {
            read(part);
        }
        addresses.rank();
    }

    int objects() {
        return objects;
    }

    /** The largest power of two that divides every address. */
    int alignment() {
        return (int) Long.lowestOneBit(allAddressBits | 256);
    }

    LongColumn.Range addressRange() {
        return new LongColumn.Range(leastAddress, mostAddress, Integer.numberOfTrailingZeros(alignment()));
    }

    private void read(DumpRecords.Part part) throws IOException {
        long end = Math.min(part.to(), file.length);
        long at = part.from();
        try {
            while (at < end) {
                progress.accept((double) at / file.length);
                long from = at;
                try {
                    for (int left = OBJECTS_PER_STRETCH; left > 0 && at < end; left--) {
                        at = readSubRecord(at, end);
                    }
                } finally {
                    if (at > from) {
                        stretches.add(new DumpRecords.Part(from, at));
                    }
                }
            }
        } catch (EOFException e) {
            fault.note(part.to() > end ? e : new GarbledException("an object that runs past its part of the heap"));
        } catch (GarbledException e) {
            fault.note(e);
        }
    }

    private long readSubRecord(long at, long limit) throws IOException {
        int tag = file.u1(at);
        long end = records.end(at, tag, limit);
        if (HeapRecords.isObject(tag)) {
            addObject(records.id(at));
        } else {
            roots.add(at);
        }
        if (tag == HeapRecords.CLASS) {
            classes.add(at);
        } else if (tag == HeapRecords.THREAD) {
            threads.add(at);
        }
        return end;
    }

    private void addObject(long address) throws IOException {
        DumpRecords.requireRoom(objects, Limits.OBJECTS, "objects");
        if (address <= 0 || address >= 1L << 62 || (address & 7) != 0) {
            throw new GarbledException("an object whose id is no address");
        } else if (!addresses.add(address)) {
            throw new GarbledException("two objects at one address");
        } else if (addresses.blocks() > MOST_ADDRESSES >> AddressIndex.BLOCK_SHIFT) {
            throw new UnsupportedInputException("has objects in more than the 1 TB of addresses that heapspy reads.");
        }
        allAddressBits |= address;
        leastAddress = Math.min(leastAddress, address);
        mostAddress = Math.max(mostAddress, address);
        objects++;
    }
}
