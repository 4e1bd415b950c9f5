package org.heapspy.hotspot.memory;

import java.util.function.LongConsumer;

/**
 * Reads the global references of JNI and of the JVM itself. Each kind lies in an {@code OopStorage}, whose layout is not
 * exported. So a storage counts only if it has the right name, and each of its blocks points back to it.
 */
record GlobalHandles(VmTables tables, Memory memory) {
    private static final long WORD = Long.BYTES;

    // Field offsets in an OopStorage, in its array of blocks, and in a block.
    private static final long NAME = 0;
    private static final long BLOCKS = WORD;
    private static final long BLOCK_COUNT = WORD;
    private static final long FIRST_BLOCK = 3 * WORD;
    private static final long IN_USE = Long.SIZE * WORD;
    private static final long OWNER = IN_USE + WORD;

    private static final long MOST_BLOCKS = 1 << 22;
    private static final long MOST_STATIC_BYTES = 2 << 20;
    private static final long MOST_STRONG_STORAGES = 8;

    /** The addresses of the storages, which do not change while the JVM runs. */
    long[] storages() {
        long variable = tables.field("JNIHandles::_global_handles");
        long jni = memory.word(variable);
        if (!isNamed(jni, "JNI Global")) {
            return new long[0];
        }
        long own = findOwn(jni, variable, WORD);
        own = own == 0 ? findOwn(jni, variable, -WORD) : own;
        return own == 0 ? new long[] {jni} : new long[] {jni, own};
    }

    /** Finds the "VM Global" storage through the JVM's static array that also lists JNI's. Returns 0 on failure. */
    private long findOwn(long jni, long start, long step) {
        try {
            for (long at = start; Math.abs(at - start) < MOST_STATIC_BYTES; at += step) {
                if (memory.word(at) == jni) {
                    for (long near = -MOST_STRONG_STORAGES; near <= MOST_STRONG_STORAGES; near++) {
                        if (isNamed(memory.word(at + WORD * near), "VM Global")) {
                            return memory.word(at + WORD * near);
                        }
                    }
                }
            }
        } catch (TornReadException ignored) {
            // The static variables end here.
        }
        return 0;
    }

    private boolean isNamed(long storage, String name) {
        try {
            return memory.text(memory.word(storage + NAME)).equals(name);
        } catch (TornReadException noStorage) {
            return false;
        }
    }

    void forEachIn(long storage, LongConsumer action) {
        try {
            long blocks = memory.word(storage + BLOCKS);
            for (long at = 0, count = Math.min(MOST_BLOCKS, memory.word(blocks + BLOCK_COUNT)); at < count; at++) {
                long block = memory.word(blocks + FIRST_BLOCK + WORD * at);
                HeapReader.check(memory.word(block + OWNER) == storage, block);
                for (long used = memory.word(block + IN_USE); used != 0; used &= used - 1) {
                    action.accept(memory.word(block + WORD * Long.numberOfTrailingZeros(used)));
                }
            }
        } catch (TornReadException ignored) {
            // The remaining handles are skipped, like the other JVM roots that a snapshot omits.
        }
    }
}
