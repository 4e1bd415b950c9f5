package org.heapspy.window;

import java.util.function.BooleanSupplier;
import javax.swing.Timer;
import org.heapspy.observe.Inputs;

/** Calls the window's refresh: 60 times a second while anything happens, and seldom once nothing has changed for a while. */
final class Ticker {
    private static final int TICK_MS = 16;
    private static final int IDLE_TICK_MS = 1500;
    private static final long QUIET_NANOS = 2_000_000_000;

    private final Timer timer;
    private long changesSeen;
    private long lastActiveNanos = System.nanoTime();

    /** {@code mustStayAwake} is whether anything may need an answer at once, as a live VM at a breakpoint does. */
    Ticker(Runnable tick, BooleanSupplier mustStayAwake) {
        timer = new Timer(TICK_MS, event -> {
            tick.run();
            adapt(mustStayAwake.getAsBoolean());
        });
    }

    void start() {
        timer.start();
    }

    void stop() {
        timer.stop();
    }

    void wake() {
        lastActiveNanos = System.nanoTime();
        if (timer.isRunning() && timer.getDelay() != TICK_MS) {
            timer.setDelay(TICK_MS);
            timer.restart();
        }
    }

    private void adapt(boolean mustStayAwake) {
        if (mustStayAwake || Inputs.recordings() != changesSeen) {
            changesSeen = Inputs.recordings();
            wake();
        } else if (System.nanoTime() - lastActiveNanos > QUIET_NANOS) {
            timer.setDelay(IDLE_TICK_MS);
        }
    }
}
