package org.heapspy.source;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.CountDownLatch;

/** Resumes every watched VM before Ctrl-Z stops this process, since a frozen VM would otherwise stay frozen. */
public final class Suspension {
    private static final Set<Listener> LISTENERS = new CopyOnWriteArraySet<>();
    private static final Duration STOPPING = Duration.ofSeconds(1);
    private static volatile CountDownLatch continued = new CountDownLatch(0);

    static {
        Signals.handle("CONT", () -> continued.countDown());
        Signals.handle("TSTP", Suspension::suspend);
    }

    /** Implemented by anything that may freeze a JVM or pause a server. */
    public interface Listener {
        /** Returns once the VM runs without any help from this process. */
        void suspending();

        void continued();
    }

    private Suspension() {}

    public static void add(Listener listener) {
        LISTENERS.add(listener);
    }

    public static void remove(Listener listener) {
        LISTENERS.remove(listener);
    }

    private static void suspend() {
        var awaited = new CountDownLatch(1);
        synchronized (Suspension.class) {
            if (continued.getCount() > 0) {
                return;
            }
            continued = awaited;
        }
        List<Listener> told = List.copyOf(LISTENERS);
        try {
            told.forEach(Listener::suspending);
            if (awaited.getCount() > 0) {
                Signals.raiseUnhandled("TSTP");
                // The process stops a moment later, or never if no shell controls its process group.
                Threads.await(awaited, STOPPING);
            }
        } finally {
            awaited.countDown();
            Signals.handle("TSTP", Suspension::suspend);
            told.forEach(Listener::continued);
        }
    }
}
