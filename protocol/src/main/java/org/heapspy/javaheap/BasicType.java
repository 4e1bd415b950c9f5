package org.heapspy.javaheap;

import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The type of a field, or of an array's elements. */
public enum BasicType {
    OBJECT(0),
    BOOLEAN(1),
    CHAR(2),
    FLOAT(4),
    DOUBLE(8),
    BYTE(1),
    SHORT(2),
    INT(4),
    LONG(8);

    private final int bytes;

    BasicType(int bytes) {
        this.bytes = bytes;
    }

    /** Null unless the class, named in source form, is an array. */
    public static @Nullable BasicType elementsOf(String className) {
        if (!className.endsWith("[]")) {
            return null;
        } else if (className.equals("jdk.internal.vm.FillerElement[]")) {
            // HotSpot fills dead space with arrays of ints, under a name of their own.
            return INT;
        }
        return Stream.of(values())
                .filter(type -> type != OBJECT && type.arrayName().equals(className))
                .findFirst()
                .orElse(OBJECT);
    }

    public String arrayName() {
        return this == OBJECT ? "java.lang.Object[]" : name().toLowerCase(Locale.ROOT) + "[]";
    }

    public int bytes(int ofReference) {
        return this == OBJECT ? ofReference : bytes;
    }

    /** The box for what {@link RawHeap#read} gave. A reference is its address. */
    public Object boxed(long bits) {
        return switch (this) {
            case BOOLEAN -> bits != 0;
            case CHAR -> (char) bits;
            case FLOAT -> Float.intBitsToFloat((int) bits);
            case DOUBLE -> Double.longBitsToDouble(bits);
            case BYTE -> (byte) bits;
            case SHORT -> (short) bits;
            case INT -> (int) bits;
            case LONG, OBJECT -> bits;
        };
    }
}
