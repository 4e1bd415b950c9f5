package org.heapspy.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Writes heap dumps with a given number of objects, roots, classes and so on. Ids have 4 bytes, unless the addresses need more. */
final class LargeDumps {
    private static final int HEAP = 0x0c;
    private static final int SEGMENT = 0x1c;
    private static final int HEAP_END = 0x2c;
    private static final int PER_SEGMENT = 100_000_000;
    private static final int ROOTED_OBJECTS = 20_000_000;
    private static final int ARRAY_BYTES = 14;
    private static final int CLASS_BYTES = 43;
    private static final int FIELDS_OF_BASE = 1000;

    private LargeDumps() {}

    static void objects(int count, SparseFile out) throws IOException {
        header(8, out);
        for (int object = 0; object < count; object++) {
            if (object % PER_SEGMENT == 0) {
                record(SEGMENT, (ARRAY_BYTES + 4L) * Math.min(PER_SEGMENT, count - object), out);
            }
            emptyArrayWithLongId(16 * (object + 1L), out);
        }
        record(HEAP_END, 0, out);
    }

    /** The references are in arrays of 100 million, each of which is a root. Only the last element of each is not null. */
    static void millionsOfReferences(int millions, SparseFile out) throws IOException {
        header(4, out);
        for (int array = 1; array <= millions / 100; array++) {
            record(SEGMENT, 5 + 17 + 4L * PER_SEGMENT, out).put((byte) 0xff).putInt(1024 * array);
            out.next()
                    .put((byte) 0x22)
                    .putInt(1024 * array)
                    .putInt(0)
                    .putInt(PER_SEGMENT)
                    .putInt(16);
            out.zeros(4L * (PER_SEGMENT - 1));
            out.next().putInt(1024);
        }
        byte[] name = "[Ljava/lang/Object;".getBytes(UTF_8);
        record(1, 4 + name.length, out).putInt(1).put(name);
        record(2, 16, out).putInt(1).putInt(16).putInt(0).putInt(1);
        record(SEGMENT, CLASS_BYTES, out);
        type(16, 0, 0, out);
        record(HEAP_END, 0, out);
    }

    static void addressBlocks(int count, SparseFile out) throws IOException {
        header(8, out);
        record(HEAP, (ARRAY_BYTES + 4L) * count, out);
        for (long block = 1; block <= count; block++) {
            emptyArrayWithLongId(block << 16, out);
        }
    }

    static void names(int count, SparseFile out) throws IOException {
        records(1, 8, count, 1, out);
    }

    static void stackFrames(int count, SparseFile out) throws IOException {
        records(4, 24, count, 1, out);
    }

    /** No id follows the one before it, so each frame is a run of its own. */
    static void runsOfStackFrames(int count, SparseFile out) throws IOException {
        records(4, 24, count, 2, out);
    }

    static void threads(int count, SparseFile out) throws IOException {
        records(5, 12, count, 1, out);
    }

    /** The roots take turns among up to {@link #ROOTED_OBJECTS} objects. */
    static void roots(int count, SparseFile out) throws IOException {
        int objects = Math.min(count, ROOTED_OBJECTS);
        header(4, out);
        record(HEAP, (long) ARRAY_BYTES * objects + 5L * count, out);
        for (int object = 1; object <= objects; object++) {
            emptyArray(16 * object, out);
        }
        for (int root = 0; root < count; root++) {
            out.next().put((byte) 0xff).putInt(16 * (1 + root % objects));
        }
    }

    static void classes(int count, SparseFile out) throws IOException {
        header(4, out);
        record(HEAP, (long) CLASS_BYTES * count, out);
        for (int type = 1; type <= count; type++) {
            type(16 * type, 0, 0, out);
        }
    }

    /** Nearly all the fields are inherited from one class. */
    static void fields(int count, SparseFile out) throws IOException {
        int classes = count / FIELDS_OF_BASE;
        header(4, out);
        record(HEAP, CLASS_BYTES * (classes + 1L) + 5L * (FIELDS_OF_BASE + count % FIELDS_OF_BASE), out);
        type(16, 0, FIELDS_OF_BASE, out);
        for (int type = 2; type <= classes; type++) {
            type(16 * type, 16, 0, out);
        }
        type(16 * (classes + 1), 0, count % FIELDS_OF_BASE, out);
    }

    /** Writes the key twice, since some kinds of record have it first and others second. */
    private static void records(int tag, int bytes, int count, int keyStep, SparseFile out) throws IOException {
        header(4, out);
        for (int key = keyStep; key <= count * keyStep; key += keyStep) {
            record(tag, bytes, out).putInt(key).putInt(key).put(new byte[bytes - 8]);
        }
        record(HEAP, ARRAY_BYTES, out);
        emptyArray(16, out);
    }

    private static void header(int idBytes, SparseFile out) throws IOException {
        out.next().put("JAVA PROFILE 1.0.2\0".getBytes(UTF_8)).putInt(idBytes).putLong(0);
    }

    private static ByteBuffer record(int tag, long bytes, SparseFile out) throws IOException {
        return out.next().put((byte) tag).putInt(0).putInt((int) bytes);
    }

    private static void emptyArray(int id, SparseFile out) throws IOException {
        out.next().put((byte) 0x23).putInt(id).putLong(0).put((byte) 8);
    }

    private static void emptyArrayWithLongId(long id, SparseFile out) throws IOException {
        out.next().put((byte) 0x23).putLong(id).putLong(0).put((byte) 8);
    }

    private static void type(int id, int superclass, int byteFields, SparseFile out) throws IOException {
        out.next()
                .put((byte) 0x20)
                .putInt(id)
                .putInt(0)
                .putInt(superclass)
                .put(new byte[28])
                .putShort((short) byteFields);
        for (int field = 0; field < byteFields; field++) {
            out.next().putInt(0).put((byte) 8);
        }
    }
}
