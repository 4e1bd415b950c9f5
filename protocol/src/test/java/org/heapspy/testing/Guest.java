package org.heapspy.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/** A program for tests to watch. It allocates until its input ends, and a thread of its own counts heartbeats in a file. */
public final class Guest {
    public static final int MARKERS = 12_345;
    private static final Marker[] KEPT = new Marker[MARKERS];

    @SuppressWarnings("unused")
    private static volatile Object sink;

    static final class Marker {}

    private Guest() {}

    /** The arguments are the heartbeat's file and, if it is to end by itself, the rounds of allocation before that. */
    public static void main(String[] args) throws IOException {
        Arrays.setAll(KEPT, index -> new Marker());
        var beats = new FileOutputStream(args[0]);
        var heart = new Thread(() -> beat(beats));
        heart.setDaemon(true);
        heart.start();
        if (args.length > 1) {
            allocate(Long.parseLong(args[1]));
            System.gc();
        } else {
            new Thread(() -> allocate(Long.MAX_VALUE)).start();
        }
        System.out.println("read " + new String(System.in.readAllBytes(), UTF_8));
        System.exit(7);
    }

    private static void allocate(long rounds) {
        Object[] recent = new Object[4096];
        for (long round = 0; round < rounds; round++) {
            for (int i = 0; i < 512; i++) {
                sink = new byte[1000];
                recent[(int) ((round * 37 + i / 16) % recent.length)] = sink;
            }
            LockSupport.parkNanos(2_000_000);
        }
    }

    private static void beat(OutputStream beats) {
        try (beats) {
            while (true) {
                beats.write('.');
                LockSupport.parkNanos(1_000_000);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
