package org.heapspy.hprof;

import java.util.List;
import org.heapspy.wire.GarbledException;

/** The type of a field or of an array's elements. */
enum BasicType {
    OBJECT(2, 0),
    BOOLEAN(4, 1),
    CHAR(5, 2),
    FLOAT(6, 4),
    DOUBLE(7, 8),
    BYTE(8, 1),
    SHORT(9, 2),
    INT(10, 4),
    LONG(11, 8);

    private static final List<BasicType> ALL = List.of(values());

    private final int code;
    private final int bytes;

    BasicType(int code, int bytes) {
        this.code = code;
        this.bytes = bytes;
    }

    static BasicType of(int code) throws GarbledException {
        if (code != OBJECT.code && (code < BOOLEAN.code || code > LONG.code)) {
            throw new GarbledException("a value of the unknown type " + code);
        }
        return ofKnown(code);
    }

    /** For a code that {@link #of} has taken. */
    static BasicType ofKnown(int code) {
        return code == OBJECT.code ? OBJECT : ALL.get(code - BOOLEAN.code + 1);
    }

    int bytes(int ofReference) {
        return this == OBJECT ? ofReference : bytes;
    }

    String text(DumpFile file, long at) {
        return switch (this) {
            case OBJECT -> file.id(at) == 0 ? "null" : "0x" + Long.toHexString(file.id(at));
            case BOOLEAN -> Boolean.toString(file.u1(at) != 0);
            case CHAR -> "'" + (char) file.u2(at) + "'";
            case FLOAT -> Float.toString(Float.intBitsToFloat(file.i4(at)));
            case DOUBLE -> Double.toString(Double.longBitsToDouble(file.i8(at)));
            case BYTE -> Integer.toString((byte) file.u1(at));
            case SHORT -> Integer.toString((short) file.u2(at));
            case INT -> Integer.toString(file.i4(at));
            case LONG -> Long.toString(file.i8(at));
        };
    }
}
