package org.heapspy.hprof;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.heapspy.column.Batches;
import org.heapspy.column.Columns;
import org.heapspy.column.LongColumn;
import org.heapspy.javaheap.AddressIndex;
import org.heapspy.javaheap.HeapLayout;
import org.heapspy.model.ObjectList;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.storage.KeptColumns;
import org.heapspy.wire.GarbledException;
import org.jspecify.annotations.Nullable;

/** The index of a dump's objects: each one's address, class, size and place in the file. It is read from the cache if it is there. */
final class DumpObjects {
    final ObjectList.Table table;
    final DumpClasses classes;

    // The file positions of the sub-records of objects, roots and threads.
    final LongColumn positions;
    final LongColumn roots;
    final LongColumn threads;

    final HeapLayout layout;
    final long truncatedArrays;

    private final DumpRecords dump;
    private final HeapRecords records;
    private final DumpFault fault;

    // Null if the index came from the cache.
    private @Nullable DumpClasses surveyedClasses;
    private @Nullable AddressIndex surveyedAddresses;

    private volatile boolean hasMisfits;

    DumpObjects(DumpRecords dump, DumpFault fault, KeptColumns store, DoubleConsumer progress) throws IOException {
        this.dump = dump;
        this.fault = fault;
        records = new HeapRecords(dump.file);
        Columns index = store.index("objects", columns -> {
            DumpSurvey survey = DumpSurvey.of(dump, store, share -> progress.accept(0.5 * share));
            survey.fault.get().ifPresent(fault::note);
            fill(columns, survey, progress);
            if (fault.get().isPresent()) {
                // Damage is found only by indexing, and must be reported each time.
                store.forget();
            }
        });
        table = tableIn(index);
        classes =
                surveyedClasses != null ? surveyedClasses : new DumpClasses(dump, index.longs("class-records"), fault);
        positions = index.longs("positions");
        roots = index.longs("roots");
        threads = index.longs("threads");
        long[] figures = index.array("figures");
        layout = new HeapLayout((int) figures[0], (int) figures[1], (int) figures[2], (int) figures[3]);
        truncatedArrays = figures[4];
    }

    /** Returns the address index only once, as it is large and needed only to resolve references. */
    Optional<AddressIndex> takeAddresses() {
        Optional<AddressIndex> taken = Optional.ofNullable(surveyedAddresses);
        surveyedAddresses = null;
        return taken;
    }

    private static ObjectList.Table tableIn(Columns columns) {
        LongColumn addresses = columns.longs("addresses");
        return new ObjectList.Table((int) addresses.size(), addresses, columns.ints("classes"), columns.ints("sizes"));
    }

    private void fill(Columns columns, DumpSurvey survey, DoubleConsumer progress) throws IOException {
        int size = survey.objects();
        if (size == 0) {
            throw fault.get().orElseGet(() -> new UnsupportedInputException("is a heap dump with no objects."));
        }
        // Clearing these columns takes as long as reading the classes, so another core does it meanwhile.
        Supplier<ObjectList.Table> empty = Batches.start(() -> new ObjectList.Table(
                size,
                columns.newLongs("addresses", size, survey.addressRange()),
                columns.newInts("classes", size),
                columns.newInts("sizes", size)));
        survey.roots.copyTo(columns, "roots");
        survey.threads.copyTo(columns, "threads");
        var found = new DumpClasses(dump, survey.classes.copyTo(columns, "class-records"), fault);
        surveyedClasses = found;
        surveyedAddresses = survey.addresses;
        LongColumn places = columns.newLongs("positions", size, LongColumn.Range.upTo(dump.file.length));
        ObjectList.Table made = empty.get();
        survey.stretches.parallelStream().forEach(stretch -> place(stretch, survey.addresses, found, made, places));
        if (hasMisfits) {
            fault.note(new GarbledException("objects whose classes are missing, or do not fit them"));
        }
        progress.accept(0.8);
        var sizes = new ObjectSizes(records, found, made, places, survey.alignment());
        Batches.inParallel(size, (from, to) -> {
            for (int object = from; object < to; object++) {
                made.sizes().set(object, ObjectList.packed(sizes.bytes(object)));
            }
        });
        columns.put(
                "figures",
                sizes.layout.header(),
                sizes.layout.arrayHeader(),
                sizes.layout.reference(),
                sizes.layout.alignment(),
                sizes.truncatedArrays());
    }

    private void place(
            DumpRecords.Part stretch,
            AddressIndex addresses,
            DumpClasses found,
            ObjectList.Table made,
            LongColumn places) {
        try {
            for (long at = stretch.from(); at < stretch.to(); ) {
                int tag = dump.file.u1(at);
                long end = records.end(at, tag, stretch.to());
                if (HeapRecords.isObject(tag)) {
                    long address = records.id(at);
                    int object = addresses.objectAt(address);
                    long contentBytes = end - records.contents(at, tag);
                    int type = found.of(at, tag, contentBytes);
                    made.addresses().set(object, address);
                    made.classes().set(object, type);
                    places.set(object, at);
                    if (found.isArray(type)) {
                        made.sizes().set(object, (int) records.arrayLength(at));
                    }
                    if (found.isUnknown(type)) {
                        hasMisfits = true;
                    }
                }
                at = end;
            }
        } catch (IOException changedSinceTheSurvey) {
            throw new UncheckedIOException(changedSinceTheSurvey);
        }
    }
}
