package org.heapspy.source;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** The threads on which sources and their consumers work. None of them keeps the JVM alive. */
public final class Threads {
    private Threads() {}

    public static Thread start(String name, Runnable work) {
        Thread thread = named(name).newThread(work);
        thread.start();
        return thread;
    }

    public static ThreadFactory named(String name) {
        return work -> {
            var thread = new Thread(work, "heapspy " + name);
            thread.setDaemon(true);
            return thread;
        };
    }

    /** Runs the work when this JVM exits, unless it is {@linkplain #cancelOnExit cancelled}. */
    public static Thread onExit(Runnable work) {
        Thread hook = named("exit").newThread(work);
        Runtime.getRuntime().addShutdownHook(hook);
        return hook;
    }

    /** Registers a shutdown hook, or returns false if this JVM is already exiting. */
    public static boolean tryOnExit(Thread hook) {
        try {
            Runtime.getRuntime().addShutdownHook(hook);
            return true;
        } catch (IllegalStateException exiting) {
            return false;
        }
    }

    public static void cancelOnExit(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException ignored) {
            // The JVM is already exiting, and the hook may be what called us.
        }
    }

    /** Waits for the latch, deferring any interrupt, which must not cut short detaching from a VM. */
    public static boolean await(CountDownLatch latch, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return latch.await(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
