package org.heapspy.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Writes TuningFork and OpenJ9 traces with a given size, or number of chunks or buffers. */
final class LargeTraces {
    private static final int MB = 1 << 20;
    private static final int EVENTS = 5;

    private LargeTraces() {}

    /** Each megabyte is a chunk with one event, which has a long string. */
    static void tuningForkMegabytes(int count, SparseFile out) throws IOException {
        tuningForkHeader(out);
        for (int chunk = 0; chunk < count; chunk++) {
            chunk(EVENTS, MB, out).putLong(0).putLong(chunk).putInt(0).putInt(MB - 24);
            out.zeros(MB - 24);
        }
    }

    static void tuningForkChunks(int count, SparseFile out) throws IOException {
        tuningForkHeader(out);
        for (int chunk = 0; chunk < count; chunk++) {
            chunk(EVENTS, 24, out).putLong(0).putLong(chunk).putLong(0);
        }
    }

    /** Each event is earlier than the one before. */
    static void tuningForkStretches(int count, SparseFile out) throws IOException {
        tuningForkHeader(out);
        chunk(EVENTS, 8 + 16 * count, out).putLong(0);
        for (int tick = count; tick > 0; tick--) {
            out.next().putLong(tick).putLong(0);
        }
    }

    static void openJ9Megabytes(int count, SparseFile out) throws IOException {
        openJ9Header(MB, out);
        for (int buffer = 0; buffer < count; buffer++) {
            out.next().put(new byte[56]).putInt(64).putInt(64);
            out.zeros(MB - 64);
        }
    }

    static void openJ9Buffers(int count, SparseFile out) throws IOException {
        openJ9Header(128, out);
        for (int buffer = 0; buffer < count; buffer++) {
            out.next().put(new byte[56]).putInt(64).putInt(64).put(new byte[64]);
        }
    }

    /** Declares one type of event, whose only attribute is a string. */
    private static void tuningForkHeader(SparseFile out) throws IOException {
        out.next().putLong(0xcafefeed2bad4dfbL).putInt(1).putLong(0);
        chunk(4, 40, out).putInt(1).put(new byte[24]).putInt(1).putLong(0);
    }

    private static ByteBuffer chunk(int type, int bytes, SparseFile out) throws IOException {
        return out.next().putLong(0xdeadbeefcafebabeL).putInt(bytes).putInt(type);
    }

    /** All five sections have the same offset, and only the pointer size is set. */
    private static void openJ9Header(int bufferBytes, SparseFile out) throws IOException {
        out.next()
                .put("UTTH".getBytes(UTF_8))
                .putInt(128)
                .putInt(5)
                .putInt(0)
                .putInt(bufferBytes)
                .putInt(0x12345678);
        for (int section = 0; section < 5; section++) {
            out.next().putInt(44);
        }
        out.next().put(new byte[40]).putInt(8).put(new byte[40]);
    }
}
