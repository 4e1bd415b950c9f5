package org.heapspy.hprof;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.stream.IntStream;
import org.heapspy.model.ArrayStore;
import org.heapspy.wire.GarbledException;

/** The second pass over a dump, on all cores: each object's address, place in the file and class, in address order. */
final class DumpObjects {
    private static final int OBJECTS_PER_BATCH = 1 << 16;

    /** Work on the objects from one index up to another. */
    interface Batch {
        void run(int from, int to);
    }

    final DumpSurvey survey;
    final DumpClasses classes;
    final int size;
    final LongBuffer addresses;
    final IntBuffer types;

    /** A position in the file, with the tag that is there in its low byte. */
    private final LongBuffer positions;

    private volatile boolean hasMisfits;

    DumpObjects(DumpSurvey survey, ArrayStore arrays) throws IOException {
        this.survey = survey;
        classes = new DumpClasses(survey);
        size = survey.addresses.size();
        addresses = arrays.longs(size);
        positions = arrays.longs(size);
        types = arrays.ints(size);
        survey.stretches.parallelStream().forEach(this::index);
        if (hasMisfits) {
            survey.note(new GarbledException("objects whose classes are missing, or do not fit them"));
        }
    }

    int tag(int object) {
        return (int) positions.get(object) & 0xff;
    }

    long position(int object) {
        return positions.get(object) >>> Byte.SIZE;
    }

    DumpClass classOf(int object) {
        return classes.all.get(types.get(object));
    }

    /** The class that a class's object stands for. */
    DumpClass describedBy(int object) {
        return classes.all.get(classes.withId(addresses.get(object)));
    }

    void inParallel(Batch batch) {
        IntStream.rangeClosed(0, size / OBJECTS_PER_BATCH)
                .parallel()
                .forEach(at -> batch.run(at * OBJECTS_PER_BATCH, Math.min(size, (at + 1) * OBJECTS_PER_BATCH)));
    }

    private void index(DumpSurvey.Stretch stretch) {
        HeapRecords records = survey.records;
        try {
            for (long at = stretch.from(); at < stretch.to(); at = records.end(at, stretch.to())) {
                int tag = survey.file.u1(at);
                if (HeapRecords.isObject(tag)) {
                    int object = survey.addresses.objectAt(records.id(at));
                    addresses.put(object, records.id(at));
                    positions.put(object, at << Byte.SIZE | tag);
                    types.put(object, typeOf(at, tag));
                }
            }
        } catch (IOException changedSinceTheSurvey) {
            throw new UncheckedIOException(changedSinceTheSurvey);
        }
    }

    private int typeOf(long at, int tag) {
        if (tag == HeapRecords.CLASS) {
            return classes.ofClasses;
        } else if (tag == HeapRecords.PRIMITIVE_ARRAY) {
            return classes.ofArray(survey.records.elementType(at));
        }
        int type = classes.withId(survey.records.classId(at, tag));
        if (type == classes.unknown
                || (tag == HeapRecords.INSTANCE && classes.all.get(type).fieldBytes != survey.records.fieldBytes(at))) {
            hasMisfits = true;
            return classes.unknown;
        }
        return type;
    }
}
