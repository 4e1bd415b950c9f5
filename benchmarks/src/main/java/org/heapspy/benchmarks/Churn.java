package org.heapspy.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.function.ToLongFunction;

/**
 * A program to be watched. For each line of input it allocates that many megabytes, and prints the elapsed
 * milliseconds, the number of collections and their total milliseconds.
 */
public final class Churn {
    private static final Object[] RECENT = new Object[Integer.getInteger("kept", 8192)];

    private Churn() {}

    public static void main(String[] args) {
        new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(line -> {
            long start = System.nanoTime();
            long before = sum(GarbageCollectorMXBean::getCollectionCount);
            long pausedBefore = sum(GarbageCollectorMXBean::getCollectionTime);
            for (long left = Long.parseLong(line) << 12; left > 0; left--) {
                RECENT[(int) (left % RECENT.length)] = new byte[240];
            }
            System.out.println((System.nanoTime() - start) / 1_000_000 + " "
                    + (sum(GarbageCollectorMXBean::getCollectionCount) - before) + " "
                    + (sum(GarbageCollectorMXBean::getCollectionTime) - pausedBefore));
        });
    }

    static Process start(String... options) throws IOException {
        List<String> all = new ArrayList<>(List.of("-XX:+UseG1GC", "-XX:G1HeapRegionSize=1m"));
        all.addAll(List.of(options));
        return Launcher.java(all, Churn.class).start();
    }

    /** The mean time from one collection to the next, and the mean pause, in milliseconds. */
    record Pace(double cycle, double pause) {}

    static Pace allocate(Process churn, int megabytes) throws IOException {
        churn.outputWriter(UTF_8).append(megabytes + "\n").flush();
        var figures = new Scanner(churn.inputReader(UTF_8).readLine());
        double millis = figures.nextDouble();
        double collections = figures.nextDouble();
        return new Pace(millis / collections, figures.nextDouble() / collections);
    }

    private static long sum(ToLongFunction<GarbageCollectorMXBean> figure) {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .mapToLong(figure)
                .sum();
    }
}
