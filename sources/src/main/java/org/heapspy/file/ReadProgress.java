package org.heapspy.file;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.DoubleConsumer;
import org.heapspy.reading.BlockFilter;

/** Counts the bytes that are read. */
final class ReadProgress {
    private final DoubleConsumer listener;
    private long total;
    private long done;

    /** The listener receives the fraction done, from 0 to 1, and may cancel the reading by throwing. */
    ReadProgress(DoubleConsumer listener) {
        this.listener = listener;
    }

    /** A pipe has no length, and stays at 0. */
    void start(long totalBytes, long doneBytes) {
        total = totalBytes;
        done = doneBytes;
    }

    long done() {
        return done;
    }

    void add(long bytes) {
        done += bytes;
    }

    void report() {
        listener.accept(total == 0 ? 0 : Math.min(1, (double) done / total));
    }

    InputStream counted(InputStream in) {
        return new BlockFilter(in) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                report();
                int count = super.read(into, offset, length);
                done += Math.max(0, count);
                return count;
            }
        };
    }
}
