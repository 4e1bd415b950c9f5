package org.heapspy.hotspot.memory;

/** Reads a sequence of numbers in HotSpot's UNSIGNED5 encoding. */
final class CompressedInts {
    /** A byte below this ends a number. */
    private static final int LAST_BYTE = 192;

    private static final int BITS_PER_BYTE = 6;
    private static final int FIRST_JDK_WITHOUT_ZEROS = 20;

    private final Memory memory;
    private final int leastByte;
    private long position;

    CompressedInts(VmTables tables, Memory memory, long start) {
        this.memory = memory;
        leastByte = tables.jdk(memory) >= FIRST_JDK_WITHOUT_ZEROS ? 1 : 0;
        position = start;
    }

    int next() {
        int sum = 0;
        for (int shift = 0; ; shift += BITS_PER_BYTE) {
            int part = nextByte();
            sum += (part - leastByte) << shift;
            if (part < LAST_BYTE || shift == 4 * BITS_PER_BYTE) {
                return sum;
            }
        }
    }

    int nextSigned() {
        int zigzag = next();
        return zigzag >>> 1 ^ -(zigzag & 1);
    }

    int nextByte() {
        return memory.u1(position++);
    }

    void skip(int numbers) {
        for (int number = 0; number < numbers; number++) {
            next();
        }
    }
}
