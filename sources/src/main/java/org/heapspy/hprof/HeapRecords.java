package org.heapspy.hprof;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.util.Arrays;
import org.heapspy.javaheap.BasicType;
import org.heapspy.wire.GarbledException;
import org.jspecify.annotations.Nullable;

/** The layout of the heap's sub-records, which have no lengths of their own. Each starts with its tag and an id. */
record HeapRecords(DumpFile file) {
    static final int CLASS = 0x20;
    static final int INSTANCE = 0x21;
    static final int OBJECT_ARRAY = 0x22;
    static final int PRIMITIVE_ARRAY = 0x23;

    static final int JNI_GLOBAL = 1;
    static final int JNI_LOCAL = 2;
    static final int JAVA_FRAME = 3;
    static final int NATIVE_STACK = 4;
    static final int SYSTEM_CLASS = 5;
    static final int THREAD_BLOCK = 6;
    static final int MONITOR = 7;
    static final int THREAD = 8;
    static final int UNKNOWN_ROOT = 0xff;

    /** By their codes. */
    private static final @Nullable BasicType[] TYPES = {
        null,
        null,
        BasicType.OBJECT,
        null,
        BasicType.BOOLEAN,
        BasicType.CHAR,
        BasicType.FLOAT,
        BasicType.DOUBLE,
        BasicType.BYTE,
        BasicType.SHORT,
        BasicType.INT,
        BasicType.LONG
    };

    /**
     * Visits a class's fields. {@code at} is the position of a static field's value, or negative for an instance field.
     */
    interface FieldVisitor {
        void field(long nameId, BasicType type, long at);
    }

    static int codeOf(BasicType type) {
        return Arrays.asList(TYPES).indexOf(type);
    }

    static boolean isObject(int tag) {
        return tag >= CLASS && tag <= PRIMITIVE_ARRAY;
    }

    /** Where the sub-record ends, which is at most at {@code limit}. */
    long end(long at, int tag, long limit) throws EOFException, GarbledException {
        int id = file.idSize;
        long end = switch (tag) {
            case INSTANCE -> within(contents(at, tag), limit) + file.u4(at + 5 + 2L * id);
            case OBJECT_ARRAY -> within(contents(at, tag), limit) + arrayLength(at) * id;
            case PRIMITIVE_ARRAY ->
                within(contents(at, tag), limit)
                        + arrayLength(at) * typeAt(at + 9 + id).bytes(id);
            case CLASS -> readClass(at, limit, (name, type, value) -> {});
            case UNKNOWN_ROOT, SYSTEM_CLASS, MONITOR -> at + 1 + id;
            case JNI_GLOBAL -> at + 1 + 2L * id;
            case NATIVE_STACK, THREAD_BLOCK -> at + 5 + id;
            case JNI_LOCAL, JAVA_FRAME, THREAD -> at + 9 + id;
            default -> throw new GarbledException("a part of the heap with the unknown tag " + tag);
        };
        return within(end, limit);
    }

    long id(long at) {
        return file.id(at + 1);
    }

    /** Where an instance's fields or an array's elements start. */
    long contents(long at, int tag) {
        return at + 9 + file.idSize + (tag == PRIMITIVE_ARRAY ? 1 : file.idSize);
    }

    long arrayLength(long at) {
        return file.u4(at + 5 + file.idSize);
    }

    /** The array's record must have been validated by {@link #end}. */
    BasicType elementType(long at) {
        return file.u1(at) == OBJECT_ARRAY ? BasicType.OBJECT : requireNonNull(TYPES[file.u1(at + 9 + file.idSize)]);
    }

    /** HotSpot writes no more of an array than fits a record, whose length has 32 bits. */
    boolean isTruncated(long array) {
        long room = 0xffffffffL - (contents(array, file.u1(array)) - array);
        return arrayLength(array) == room / elementType(array).bytes(file.idSize);
    }

    /** Of an instance or of an array of references. */
    long classId(long at, int tag) {
        return file.id(at + file.idSize + (tag == INSTANCE ? 5 : 9));
    }

    /** The position of a class's superclass id (link 0), loader (1), signers (2) or protection domain (3). */
    long classLink(long at, int link) {
        return at + 5 + (1L + link) * file.idSize;
    }

    long readClass(long start, long limit, FieldVisitor visitor) throws EOFException, GarbledException {
        int id = file.idSize;
        long at = within(start + 11 + 7L * id, limit);
        for (int constants = file.u2(at - 2); constants > 0; constants--) {
            at = within(at + 3, limit);
            at += typeAt(at - 1).bytes(id);
        }
        for (boolean isStatic : new boolean[] {true, false}) {
            at = within(at + 2, limit);
            for (int fields = file.u2(at - 2); fields > 0; fields--) {
                long value = within(at + id + 1, limit);
                BasicType type = typeAt(value - 1);
                visitor.field(file.id(at), type, isStatic ? value : -1);
                at = within(value + (isStatic ? type.bytes(id) : 0), limit);
            }
        }
        return at;
    }

    private BasicType typeAt(long at) throws GarbledException {
        int code = file.u1(at);
        BasicType type = code < TYPES.length ? TYPES[code] : null;
        if (type == null) {
            throw new GarbledException("a value of the unknown type " + code);
        }
        return type;
    }

    private static long within(long at, long limit) throws EOFException {
        if (at > limit) {
            throw new EOFException();
        }
        return at;
    }
}
