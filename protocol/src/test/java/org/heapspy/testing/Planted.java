package org.heapspy.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.ref.SoftReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/** A program with known objects. It is idle until a line of input tells it to {@code churn}, {@code collect}, {@code unload} or {@code grow}. */
public final class Planted {
    public static final int MARKERS = 12_345;
    public static final int TICKETS = 4096;
    public static final int SLEEPERS = 50;

    static final List<Marker> KEPT = new ArrayList<>();
    static final byte[] LARGE = new byte[3 << 20];
    static final Ticket[] RECENT = new Ticket[TICKETS];
    static final List<Object> SLEEPING = new ArrayList<>();
    static final List<Object> PLUGINS = new ArrayList<>();
    static final SoftReference<Cover> COVER = new SoftReference<>(new Cover());

    private static volatile Object sink;

    record Marker(int id, String text) {}

    /** Each lives through a few collections. */
    record Ticket(long id) {}

    record Cover() {}

    record Local() {}

    record Dream() {}

    /** Its class is loaded again and again, by loaders that die. */
    public static final class Plugin {}

    private Planted() {}

    public static void main(String[] args) throws Exception {
        for (int id = 0; id < MARKERS; id++) {
            KEPT.add(new Marker(id, "m€" + id));
        }
        startSleepers();
        var local = new Local();
        var in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = ""; line != null; line = in.readLine()) {
            switch (line) {
                case "churn" -> new Thread(Planted::churn, "churn").start();
                case "collect" -> System.gc();
                case "unload" -> unload();
                case "grow" -> SLEEPING.add(new byte[600 << 20]);
                default -> {}
            }
            System.out.println("done");
        }
        sink = local;
        System.exit(0);
    }

    /** On virtual threads, where the JDK has them. */
    private static void startSleepers() throws Exception {
        var asleep = new CountDownLatch(SLEEPERS);
        for (int each = 0; each < SLEEPERS; each++) {
            Runnable sleep = () -> {
                var dream = new Dream();
                asleep.countDown();
                while (sink != dream) {
                    LockSupport.park();
                }
            };
            if (Runtime.version().feature() >= 21) {
                SLEEPING.add(Thread.class
                        .getMethod("startVirtualThread", Runnable.class)
                        .invoke(null, sleep));
            } else {
                new Thread(sleep).start();
            }
        }
        asleep.await();
    }

    /** Leaves dead objects of unloaded classes among live ones, if an explicit collection is concurrent. */
    private static void unload() throws Exception {
        URL[] path = {Planted.class.getProtectionDomain().getCodeSource().getLocation()};

        for (int each = 0; each < 20; each++) {
            try (var loader = new URLClassLoader(path, null)) {
                PLUGINS.add(loader.loadClass(Plugin.class.getName())
                        .getConstructor()
                        .newInstance());
            }
        }
        System.gc();
        PLUGINS.clear();
        System.gc();
        System.gc();
    }

    private static void churn() {
        for (long id = 0; ; id++) {
            RECENT[(int) (id % TICKETS)] = new Ticket(id);
            for (int each = 0; each < 6; each++) {
                sink = new byte[1000];
            }
            LockSupport.parkNanos(id % 64 == 0 ? 1_000_000 : 0);
        }
    }
}
