package org.heapspy.column;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Spreads work on many objects over all cores. */
public final class Batches {
    /** A multiple of 64, so that no two batches share a word of a bitmap. */
    private static final int SIZE = 1 << 16;

    private static final int MOST_PARTS = 8;

    public interface Work {
        void run(int from, int to);
    }

    public interface Adder {
        void add(long[] sums, int from, int to);
    }

    public interface Sum<T> {
        T of(int from, int to);
    }

    private Batches() {}

    /** Computes {@code figures} sums over all objects, in parallel. */
    public static long[] sums(int count, int figures, Adder adder) {
        long[] total = new long[figures];
        for (long[] part : onEachCore(count, (from, to) -> {
            long[] sums = new long[figures];
            adder.add(sums, from, to);
            return sums;
        })) {
            Arrays.setAll(total, at -> total[at] + part[at]);
        }
        return total;
    }

    /** Splits the work into at most one part per core, for results that are large. The results are in order. */
    public static <T> List<T> onEachCore(int count, Sum<T> sum) {
        int parts =
                Math.max(1, Math.min(Math.min(MOST_PARTS, Runtime.getRuntime().availableProcessors()), count / SIZE));
        return IntStream.range(0, parts)
                .parallel()
                .mapToObj(part -> {
                    try {
                        return sum.of((int) ((long) count * part / parts), (int) ((long) count * (part + 1) / parts));
                    } finally {
                        MappedReads.throwPendingFault();
                    }
                })
                .toList();
    }

    /** How many batches {@link #inParallel} makes. */
    public static int countFor(int count) {
        return count / SIZE + 1;
    }

    /** The number of the batch that starts at {@code from}. */
    public static int numberOf(int from) {
        return from / SIZE;
    }

    public static void inParallel(int count, Work work) {
        IntStream.range(0, countFor(count)).parallel().forEach(batch -> {
            try {
                work.run(batch * SIZE, Math.min(count, (batch + 1) * SIZE));
            } finally {
                MappedReads.throwPendingFault();
            }
        });
    }

    /** Starts work on another core. The result waits for the work, and throws what the work threw. */
    public static <T> Supplier<T> start(Supplier<T> work) {
        return ForkJoinTask.adapt(() -> {
                    try {
                        return work.get();
                    } finally {
                        MappedReads.throwPendingFault();
                    }
                })
                .fork()::join;
    }
}
