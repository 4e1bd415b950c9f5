package org.heapspy.hprof;

import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.heapspy.compose.AddressIndex;
import org.heapspy.compose.ClassNames;
import org.heapspy.compose.LongMap;
import org.heapspy.model.ArrayStore;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.wire.GarbledException;
import org.jspecify.annotations.Nullable;

/** The first pass over a dump: where its names, classes, roots and objects lie. It goes on past damage where it can. */
final class DumpSurvey {
    private static final int MOST_OBJECTS = 250_000_000;
    private static final int MOST_OF_THE_REST = 4_000_000;
    private static final int OBJECTS_PER_STRETCH = 1 << 15;

    private static final int STRING = 1;
    private static final int LOAD_CLASS = 2;
    private static final int FRAME = 4;
    private static final int TRACE = 5;
    private static final int HEAP = 0x0c;
    private static final int SEGMENT = 0x1c;
    private static final int HEAP_END = 0x2c;
    private static final int RECORD_HEADER = 9;

    /** Whole sub-records, which one thread can read by itself. */
    record Stretch(long from, long to) {}

    final DumpFile file;
    final HeapRecords records;
    final AddressIndex addresses;
    final List<Stretch> stretches = new ArrayList<>();
    final List<Long> classes = new ArrayList<>();
    final List<Long> roots = new ArrayList<>();

    // Each gives the position of a record's body.
    private final LongMap strings = new LongMap();
    private final LongMap classesById = new LongMap();
    private final LongMap classesBySerial = new LongMap();
    private final LongMap frames = new LongMap();
    private final LongMap tracesByThread = new LongMap();

    private final DoubleConsumer progress;
    private @Nullable IOException fault;
    private boolean ended;

    DumpSurvey(DumpFile file, ArrayStore arrays, DoubleConsumer progress) throws IOException {
        this.file = file;
        this.progress = progress;
        records = new HeapRecords(file);
        addresses = new AddressIndex(arrays);
        long at = DumpFile.HEADER_BYTES;
        while (at + RECORD_HEADER <= file.length && !ended) {
            at = readRecord(file.u1(at), at + RECORD_HEADER, file.u4(at + 5));
        }
        if (!ended) {
            note(new EOFException());
        }
        addresses.rank();
    }

    /** The first thing that was wrong. */
    Optional<IOException> fault() {
        return Optional.ofNullable(fault);
    }

    /** An early end gives way to its cause, such as a limit or damage that was met in unpacking. */
    void note(IOException found) {
        fault = fault == null || fault instanceof EOFException ? found : fault;
    }

    String string(long id) {
        long body = strings.get(id);
        return body == LongMap.ABSENT
                ? "?"
                : file.text(
                        body + file.idSize,
                        (int) Math.min(0xffff, file.u4(body - 4) - file.idSize),
                        StandardCharsets.UTF_8);
    }

    String className(long classId) {
        return nameIn(classesById.get(classId));
    }

    /** As in {@code Shop.main}, or empty. */
    String method(long thread, int depth) {
        long trace = tracesByThread.get(thread);
        boolean has = trace != LongMap.ABSENT && depth >= 0 && 12 + (depth + 1L) * file.idSize <= file.u4(trace - 4);
        long frame = has ? frames.get(file.id(trace + 12 + (long) depth * file.idSize)) : LongMap.ABSENT;
        return frame == LongMap.ABSENT
                ? ""
                : nameIn(classesBySerial.get(file.u4(frame + 4L * file.idSize))) + "."
                        + string(file.id(frame + file.idSize));
    }

    private String nameIn(long loadClass) {
        return loadClass == LongMap.ABSENT
                ? "unnamed class"
                : ClassNames.source(string(file.id(loadClass + 8 + file.idSize)));
    }

    private long readRecord(int tag, long body, long length) throws IOException {
        int id = file.idSize;
        if (tag == HEAP || tag == SEGMENT) {
            // JDK 8 fills in the length afterwards, which a JVM that is killed never does.
            boolean unfinished = length == 0 && body < file.length && file.u1(body) == HeapRecords.CLASS;
            long end = unfinished ? Long.MAX_VALUE : body + length;
            readHeap(body, end);
            ended = tag == HEAP && end <= file.length;
            return Math.min(end, file.length);
        } else if (body + length > file.length) {
            return file.length;
        } else if (tag == STRING && length >= id) {
            keep(strings, file.id(body), body, "names");
        } else if (tag == LOAD_CLASS && length >= 8 + 2L * id) {
            keep(classesBySerial, file.u4(body), body, "classes");
            keep(classesById, file.id(body + 4), body, "classes");
        } else if (tag == FRAME && length >= 8 + 4L * id) {
            keep(frames, file.id(body), body, "stack frames");
        } else if (tag == TRACE && length >= 12) {
            keep(tracesByThread, file.u4(body + 4), body, "threads");
        }
        ended = tag == HEAP_END;
        return body + length;
    }

    private void readHeap(long start, long statedEnd) throws IOException {
        long end = Math.min(statedEnd, file.length);
        long at = start;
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
                        stretches.add(new Stretch(from, at));
                    }
                }
            }
        } catch (EOFException e) {
            note(statedEnd > end ? e : new GarbledException("an object that runs past its part of the heap"));
        } catch (GarbledException e) {
            note(e);
        }
    }

    private long readSubRecord(long at, long limit) throws IOException {
        long end = records.end(at, limit);
        int tag = file.u1(at);
        if (!HeapRecords.isObject(tag)) {
            requireRoom(roots.size(), "roots");
            roots.add(at);
            return end;
        } else if (addresses.size() == MOST_OBJECTS) {
            throw UnsupportedInputException.pastLimit(MOST_OBJECTS, "objects");
        }
        addresses.add(records.id(at));
        if (tag == HeapRecords.CLASS) {
            requireRoom(classes.size(), "classes");
            classes.add(at);
        }
        return end;
    }

    private static void keep(LongMap map, long key, long body, String things) throws UnsupportedInputException {
        requireRoom(map.size(), things);
        map.put(key, body);
    }

    private static void requireRoom(int count, String things) throws UnsupportedInputException {
        if (count == MOST_OF_THE_REST) {
            throw UnsupportedInputException.pastLimit(MOST_OF_THE_REST, things);
        }
    }
}
