package org.heapspy.hprof;

import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.heapspy.column.Batches;
import org.heapspy.column.ColumnStore;
import org.heapspy.column.Columns;
import org.heapspy.column.LongColumn;
import org.heapspy.javaheap.AddressIndex;
import org.heapspy.model.Limits;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.wire.GarbledException;
import org.jspecify.annotations.Nullable;

/** The first pass over a dump's heap: where its classes, roots and objects lie. It goes on past damage where it can. */
final class DumpSurvey {
    private static final long MOST_ADDRESSES = 1L << 40;
    private static final int MOST_ROOTS = 500_000_000;
    private static final int OBJECTS_PER_STRETCH = 1 << 15;

    /** Each needs an address index of its own, which may be as large as the whole heap's. */
    private static final int MOST_CORES = 4;

    final DumpFault fault = new DumpFault();
    final AddressIndex addresses;

    /** Ranges of whole sub-records, which threads can read independently. */
    final List<DumpRecords.Part> stretches = new ArrayList<>();

    final Positions classes;
    final Positions roots;

    /** The roots that are threads. */
    final Positions threads;

    private final DumpFile file;
    private final HeapRecords records;

    private final DoubleConsumer progress;
    private @Nullable UnsupportedInputException refusal;
    private boolean overlaps;
    private long objects;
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

        void addAll(Positions later) throws UnsupportedInputException {
            for (int at = 0; at < later.count; at++) {
                add(later.found.get(at));
            }
        }

        LongColumn copyTo(Columns columns, String name) {
            LongColumn copy = columns.newLongs(name, count);
            IntStream.range(0, count).forEach(at -> copy.set(at, found.get(at)));
            return copy;
        }
    }

    private DumpSurvey(DumpFile file, ColumnStore store, DoubleConsumer progress) {
        this.file = file;
        this.progress = progress;
        records = new HeapRecords(file);
        addresses = new AddressIndex(store);
        classes = new Positions(store, DumpRecords.MOST_CLASSES, "classes");
        roots = new Positions(store, MOST_ROOTS, "roots");
        threads = new Positions(store, DumpRecords.MOST_THREADS, "threads");
    }

    /**
     * Each core surveys some of the heap's parts. If two cores find objects at one address, one core surveys the whole
     * heap again, so that the later object is always the one that is dropped.
     */
    static DumpSurvey of(DumpRecords dump, ColumnStore store, DoubleConsumer progress) throws IOException {
        int cores = Math.min(MOST_CORES, Runtime.getRuntime().availableProcessors());
        DumpSurvey survey = of(dump, cores, store, progress);
        return survey.overlaps ? of(dump, 1, store, progress) : survey;
    }

    private static DumpSurvey of(DumpRecords dump, int shares, ColumnStore store, DoubleConsumer progress)
            throws IOException {
        List<List<DumpRecords.Part>> parts = List.copyOf(dump.parts.stream()
                .collect(Collectors.groupingBy(
                        part -> part.from() * shares / dump.file.length, TreeMap::new, Collectors.toList()))
                .values());
        List<Supplier<DumpSurvey>> others = parts.stream()
                .skip(1)
                .map(share -> Batches.start(() -> new DumpSurvey(dump.file, store, done -> {}).read(share)))
                .toList();
        DumpSurvey survey = new DumpSurvey(dump.file, store, done -> progress.accept(Math.min(1, done * parts.size())))
                .read(parts.isEmpty() ? List.of() : parts.get(0));
        for (Supplier<DumpSurvey> other : others) {
            survey.addAll(other.get());
        }
        survey.requireWithinLimits();
        survey.addresses.rank();
        return survey;
    }

    int objects() {
        return (int) objects;
    }

    /** The largest power of two that divides every address. */
    int alignment() {
        return (int) Long.lowestOneBit(allAddressBits | 256);
    }

    LongColumn.Range addressRange() {
        return new LongColumn.Range(leastAddress, mostAddress, Integer.numberOfTrailingZeros(alignment()));
    }

    private DumpSurvey read(List<DumpRecords.Part> parts) {
        try {
            for (DumpRecords.Part part : parts) {
                read(part);
            }
        } catch (UnsupportedInputException pastLimit) {
            refusal = pastLimit;
        }
        return this;
    }

    private void addAll(DumpSurvey later) throws UnsupportedInputException {
        refusal = refusal == null ? later.refusal : refusal;
        objects += later.objects;
        requireWithinLimits();
        overlaps |= !addresses.addAll(later.addresses);
        stretches.addAll(later.stretches);
        classes.addAll(later.classes);
        roots.addAll(later.roots);
        threads.addAll(later.threads);
        later.fault.get().ifPresent(fault::note);
        allAddressBits |= later.allAddressBits;
        leastAddress = Math.min(leastAddress, later.leastAddress);
        mostAddress = Math.max(mostAddress, later.mostAddress);
    }

    private void requireWithinLimits() throws UnsupportedInputException {
        if (refusal != null) {
            throw refusal;
        } else if (objects > Limits.OBJECTS) {
            throw UnsupportedInputException.pastLimit(Limits.OBJECTS, "objects");
        } else if (addresses.blocks() > MOST_ADDRESSES >> AddressIndex.BLOCK_SHIFT) {
            throw new UnsupportedInputException("has objects in more than the 1 TB of addresses that heapspy reads.");
        }
    }

    private void read(DumpRecords.Part part) throws UnsupportedInputException {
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
                    requireWithinLimits();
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

    private long readSubRecord(long at, long limit) throws EOFException, GarbledException, UnsupportedInputException {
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

    private void addObject(long address) throws GarbledException {
        if (address <= 0 || address >= 1L << 62 || (address & 7) != 0) {
            throw new GarbledException("an object whose id is no address");
        } else if (!addresses.add(address)) {
            throw new GarbledException("two objects at one address");
        }
        allAddressBits |= address;
        leastAddress = Math.min(leastAddress, address);
        mostAddress = Math.max(mostAddress, address);
        objects++;
    }
}
