package org.heapspy.hprof;

import java.io.EOFException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.heapspy.column.LongMap;
import org.heapspy.compose.ClassNames;
import org.heapspy.model.Readings;
import org.heapspy.model.StackFrame;
import org.heapspy.reading.UnsupportedInputException;

/** The positions of a dump's strings, stacks and heap segments. It skips over the segments, so it is fast. */
final class DumpRecords {
    static final int MOST_CLASSES = 4_000_000;
    static final int MOST_THREADS = 16_000_000;

    private static final int MOST_NAMES = 16_000_000;
    private static final int MOST_RUNS_OF_FRAMES = 2 * MOST_THREADS;
    private static final int LONGEST_RUN = 64;
    static final int STRING = 1;
    static final int LOAD_CLASS = 2;
    static final int FRAME = 4;
    static final int TRACE = 5;
    private static final int HEAP = 0x0c;
    static final int SEGMENT = 0x1c;
    static final int HEAP_END = 0x2c;
    static final int RECORD_HEADER = 9;

    /** A range of sub-records. In a truncated dump, {@code to} is past the end of the file. */
    record Part(long from, long to) {}

    final DumpFile file;
    final List<Part> parts = new ArrayList<>();

    // Each gives the position of a record's body.
    private final LongMap strings = new LongMap();
    private final LongMap classesById = new LongMap();
    private final LongMap classesBySerial = new LongMap();
    private final LongMap tracesByThread = new LongMap();

    /**
     * Virtual threads have millions of frames. They come in runs of rising ids, and only each run's first is indexed.
     */
    private final LongMap runsOfFrames = new LongMap();

    /** Shares equal frames, since many threads run the same code. */
    private final Map<FrameRecord, StackFrame> frames = new ConcurrentHashMap<>();

    private record FrameRecord(long method, long source, long classSerial, int line) {}

    private long nextFrameId;
    private long nextFrameAt;
    private int framesInRun;
    private boolean ended;

    DumpRecords(DumpFile file, DumpFault fault) throws UnsupportedInputException {
        this.file = file;
        long at = DumpFile.HEADER_BYTES;
        while (at + RECORD_HEADER <= file.length && !ended) {
            at = read(file.u1(at), at + RECORD_HEADER, file.u4(at + 5));
        }
        if (!ended) {
            fault.note(new EOFException());
        }
    }

    String string(long id) {
        long body = strings.get(id);
        return body == LongMap.ABSENT
                ? "?"
                : file.text(body + file.idSize, (int) Math.min(0xffff, file.u4(body - 4) - file.idSize));
    }

    String className(long classId) {
        return nameIn(classesById.get(classId));
    }

    /** The stack of the thread with this serial number. */
    List<StackFrame> stack(long thread) {
        long trace = tracesByThread.get(thread);
        long count =
                trace == LongMap.ABSENT ? 0 : Math.min(file.u4(trace + 8), (file.u4(trace - 4) - 12) / file.idSize);
        List<StackFrame> stack = new ArrayList<>();
        for (long depth = 0, at = LongMap.ABSENT; depth < count; depth++) {
            long id = file.id(trace + 12 + depth * file.idSize);
            long next = at + RECORD_HEADER + frameBytes();
            at = at != LongMap.ABSENT && isFrame(next, id) ? next : findFrame(id);
            stack.add(at == LongMap.ABSENT ? new StackFrame(nameIn(at), "?", "", Readings.UNKNOWN) : frameAt(at));
        }
        return stack;
    }

    static void requireRoom(long count, long most, String things) throws UnsupportedInputException {
        if (count == most) {
            throw UnsupportedInputException.pastLimit(most, things);
        }
    }

    private long findFrame(long id) {
        for (int before = 0; before < LONGEST_RUN; before++) {
            long run = runsOfFrames.get(id - before);
            long at = run + (long) before * (RECORD_HEADER + frameBytes());
            if (run != LongMap.ABSENT && isFrame(at, id)) {
                return at;
            }
        }
        return LongMap.ABSENT;
    }

    private boolean isFrame(long body, long id) {
        return body + frameBytes() <= file.length && file.u1(body - RECORD_HEADER) == FRAME && file.id(body) == id;
    }

    private StackFrame frameAt(long body) {
        long id = file.idSize;
        return frames.computeIfAbsent(
                new FrameRecord(
                        file.id(body + id), file.id(body + 3 * id), file.u4(body + 4 * id), file.i4(body + 4 * id + 4)),
                frame -> {
                    String source = string(frame.source);
                    return new StackFrame(
                            nameIn(classesBySerial.get(frame.classSerial)),
                            string(frame.method),
                            source.equals("?") || source.equals("Unknown Source") ? "" : source,
                            frame.line > 0 ? frame.line : Readings.UNKNOWN);
                });
    }

    private int frameBytes() {
        return 8 + 4 * file.idSize;
    }

    private String nameIn(long loadClass) {
        return loadClass == LongMap.ABSENT
                ? "unnamed class"
                : ClassNames.source(string(file.id(loadClass + 8 + file.idSize)));
    }

    private long read(int tag, long body, long length) throws UnsupportedInputException {
        int id = file.idSize;
        if (tag == HEAP || tag == SEGMENT) {
            // JDK 8 fills in the length afterwards, which a JVM that is killed never does.
            boolean unfinished = length == 0 && body < file.length && file.u1(body) == HeapRecords.CLASS;
            long end = unfinished ? Long.MAX_VALUE : body + length;
            if (end > body) {
                parts.add(new Part(body, end));
            }
            ended = tag == HEAP && end <= file.length;
            return Math.min(end, file.length);
        } else if (body + length > file.length) {
            return file.length;
        } else if (tag == STRING && length >= id) {
            keep(strings, file.id(body), body, MOST_NAMES, "names");
        } else if (tag == LOAD_CLASS && length >= 8 + 2L * id) {
            keep(classesBySerial, file.u4(body), body, MOST_CLASSES, "classes");
            keep(classesById, file.id(body + 4), body, MOST_CLASSES, "classes");
        } else if (tag == FRAME && length >= frameBytes()) {
            noteFrame(body);
        } else if (tag == TRACE && length >= 12) {
            keep(tracesByThread, file.u4(body + 4), body, MOST_THREADS, "threads");
        }
        ended = tag == HEAP_END;
        return body + length;
    }

    private void noteFrame(long body) throws UnsupportedInputException {
        long id = file.id(body);
        if (id != nextFrameId || body != nextFrameAt || ++framesInRun == LONGEST_RUN) {
            keep(runsOfFrames, id, body, MOST_RUNS_OF_FRAMES, "runs of stack frames");
            framesInRun = 0;
        }
        nextFrameId = id + 1;
        nextFrameAt = body + RECORD_HEADER + frameBytes();
    }

    private static void keep(LongMap map, long key, long body, int most, String things)
            throws UnsupportedInputException {
        requireRoom(map.size(), most, things);
        map.put(key, body);
    }
}
