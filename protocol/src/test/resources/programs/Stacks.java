import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;

/**
 * Threads that stand still in frames of every kind. Each {@code Held} is in a local variable of the method that it names,
 * and nowhere else. The argument is the number of parked virtual threads, where the JDK has them. With
 * {@code -Dspin=true}, one more thread never stops.
 */
public class Stacks {
    static final class Held {
        final String method;

        Held(String method) {
            this.method = method;
        }
    }

    static class Step {
        int size() {
            return 1;
        }
    }

    /** Loading it undoes the code that was compiled while Step had no subclass. */
    static final class LongStep extends Step {
        @Override
        int size() {
            return 2;
        }
    }

    static final class Initialised {
        static {
            park();
        }
    }

    static final Object LOCK = new Object();
    static final Queue<Thread> WAITING = new ConcurrentLinkedQueue<>();
    static final Runnable[] IDLE = {() -> {}, () -> {}, () -> {}};
    static Step step = new Step();
    static volatile Object sink;
    static volatile int turns;
    static volatile boolean reading;

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 12_000; i++) {
            outer(i % 3, i, 1.5, IDLE[i % 3]);
            stepping(IDLE[i % 3]);
            spin(turns + 2);
        }
        start("parked", Stacks::park);
        start("initialising", Initialised::new);
        start("deoptimised", () -> stepping(Stacks::park));
        start("waiting", Stacks::await);
        synchronized (LOCK) {
            start("blocked", Stacks::enter);
            if (Runtime.version().feature() >= 21) {
                for (int i = 0; i < Integer.parseInt(args[0]); i++) WAITING.add(startVirtual("virtual", Stacks::park));
                awaitAll();
                // A collection rewrites the stack chunks that are there by then.
                System.gc();
                WAITING.add(startVirtual("virtual-new", Stacks::park));
                WAITING.add(startVirtual("virtual-blocked", Stacks::enter));
                startVirtual("virtual-ended", () -> {}).join();
                startVirtual("virtual-mounted", Stacks::read);
                while (!reading) Thread.sleep(1);
            }
            awaitAll();
            Class.forName("Stacks$LongStep").getDeclaredConstructor().newInstance();
            if (Boolean.getBoolean("spin")) {
                int before = turns;
                new Thread(() -> spin(-1), "spinning").start();
                while (turns == before) Thread.sleep(1);
            }
            sink = null;
            System.out.println("ready");
            park();
        }
    }

    static void awaitAll() throws InterruptedException {
        for (Thread thread : WAITING) while (thread.getState() == Thread.State.RUNNABLE) Thread.sleep(1);
        // One thread may only be waiting for another to load a class.
        Thread.sleep(100);
    }

    static void start(String name, Runnable last) {
        Thread thread = new Thread(() -> outer(2, 7, 1.5, last), name);
        WAITING.add(thread);
        thread.start();
    }

    static Thread startVirtual(String name, Runnable last) throws Exception {
        Runnable task = () -> outer(2, 7, 1.5, last);
        Thread thread = (Thread) Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, task);
        thread.setName(name);
        return thread;
    }

    static void outer(int levels, long wide, double real, Runnable last) {
        Held held = escaped("outer");
        if (levels > 0) {
            outer(levels - 1, wide, real, last);
        } else {
            branching((int) wide, last);
        }
        sink = held;
    }

    static void branching(int choice, Runnable last) {
        Held held;
        switch (choice % 3) {
            case 0 -> held = escaped("branching");
            case 1 -> held = escaped("branching");
            default -> held = escaped("branching");
        }
        try {
            inlined(last);
        } finally {
            sink = held;
        }
    }

    static void inlined(Runnable last) {
        Held held = escaped("inlined");
        last.run();
        sink = held;
    }

    static void stepping(Runnable last) {
        Held held = escaped("stepping");
        int size = step.size();
        last.run();
        sink = size > 0 ? held : null;
    }

    static void spin(int until) {
        Held held = escaped("spin");
        while ((turns = turns + 1 & 0xfffffff) != until) {}
        sink = held;
    }

    static Held escaped(String method) {
        Held held = new Held(method);
        sink = held;
        return held;
    }

    static void park() {
        while (true) LockSupport.park();
    }

    static synchronized void await() {
        try {
            while (true) Stacks.class.wait();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    static void enter() {
        synchronized (LOCK) {
            sink = null;
        }
    }

    /** It comes back from the heap with only its innermost frames, and then keeps its carrier. */
    static void read() {
        LockSupport.parkNanos(20_000_000);
        try {
            reading = true;
            System.in.read();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
