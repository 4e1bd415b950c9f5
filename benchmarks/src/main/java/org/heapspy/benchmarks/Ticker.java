package org.heapspy.benchmarks;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * A program that fills a given number of MB with a map of orders, allocates steadily, and measures its own longest
 * stop. For each line that it reads, it prints that stop in microseconds and resets it.
 */
public final class Ticker {
    private static final int BYTES_OF_ENTRY = 144;
    private static final AtomicLong LONGEST = new AtomicLong();
    private static final Map<Integer, Order> ORDERS = new HashMap<>();
    private static volatile byte[] garbage = new byte[0];

    private record Order(String name, long amount) {}

    private Ticker() {}

    /** {@code garbageBytes} are allocated about 4,000 times a second. */
    static DumpedJvm start(int megabytes, int garbageBytes, String... options) throws IOException {
        var jvm = new DumpedJvm(Launcher.java(List.of(options), Ticker.class, "" + megabytes, "" + garbageBytes)
                .redirectErrorStream(true)
                .start());
        jvm.await("ready");
        return jvm;
    }

    /** The longest stop since the last call. */
    static double longestStopMillis(DumpedJvm ticker) throws IOException {
        ticker.process().getOutputStream().write('\n');
        ticker.process().getOutputStream().flush();
        return Long.parseLong(ticker.await("longest")) / 1000.0;
    }

    public static void main(String[] args) throws IOException {
        for (int key = 0; key < (Long.parseLong(args[0]) << 20) / BYTES_OF_ENTRY; key++) {
            ORDERS.put(key, new Order("order-" + key, key));
        }
        System.gc();
        int garbageBytes = Integer.parseInt(args[1]);
        var ticks = new Thread(() -> {
            for (long last = System.nanoTime(), now; garbage.length <= garbageBytes; last = now) {
                LockSupport.parkNanos(200_000);
                garbage = new byte[garbageBytes];
                now = System.nanoTime();
                LONGEST.accumulateAndGet(now - last, Math::max);
            }
        });
        ticks.setDaemon(true);
        ticks.start();
        System.out.println("ready with " + ORDERS.size());
        while (System.in.read() >= 0) {
            System.out.println("longest " + LONGEST.getAndSet(0) / 1000);
        }
    }
}
