package org.heapspy.column;

import java.util.stream.IntStream;

/** Spreads work on many objects over all cores. */
public final class Batches {
    /** A multiple of 64, so that no two batches share a word of a bitmap. */
    private static final int SIZE = 1 << 16;

    public interface Work {
        void run(int from, int to);
    }

    private Batches() {}

    public static void inParallel(int count, Work work) {
        IntStream.rangeClosed(0, count / SIZE)
                .parallel()
                .forEach(batch -> work.run(batch * SIZE, Math.min(count, (batch + 1) * SIZE)));
    }
}
