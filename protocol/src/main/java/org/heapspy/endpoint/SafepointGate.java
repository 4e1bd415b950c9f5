package org.heapspy.endpoint;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.heapspy.model.EventFilter;
import org.heapspy.wire.Command;
import org.heapspy.wire.GarbledException;

/** What one client has asked for: its filters, and whether the VM is to wait at a safepoint. */
public final class SafepointGate {
    private final Runnable announcePause;
    private volatile List<EventFilter> filters;
    private volatile boolean released;
    private State state;

    private enum State {
        RUNNING,
        PAUSE_REQUESTED,
        PAUSED,
        /** Paused, but the VM may pass one safepoint. */
        STEP_ALLOWED
    }

    SafepointGate(int events, boolean pauseAtStart, Runnable announcePause) {
        this.announcePause = announcePause;
        filters = EventFilter.defaults(events);
        state = pauseAtStart ? State.PAUSE_REQUESTED : State.RUNNING;
    }

    /** Whether the client wants an event that has occurred {@code countSoFar} times before. */
    public boolean transmits(int event, long countSoFar) {
        return !released && filters.get(event).transmits(countSoFar);
    }

    /** After an event was sent, waits out its delay and any pause. */
    public void pass(int event) {
        sleep(Duration.ofMillis(filters.get(event).delayMs()));
        if (filters.get(event).pause()) {
            requestPause();
        }
        pauseIfAsked();
    }

    /** Requests a pause as if the client had asked for one. */
    public void requestPause() {
        change(State.RUNNING, State.PAUSE_REQUESTED);
    }

    /** Waits while the client wants a pause. An interrupt ends the wait, and stays set. */
    public void pauseIfAsked() {
        if (change(State.PAUSE_REQUESTED, State.PAUSED)) {
            announcePause.run();
        }
        synchronized (this) {
            try {
                while (state == State.PAUSED && !released) {
                    wait();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            change(State.STEP_ALLOWED, State.PAUSED);
        }
    }

    /** Waits for this long, or until the client leaves. */
    public synchronized void sleep(Duration delay) {
        long deadline = System.nanoTime() + delay.toNanos();
        try {
            for (long left = delay.toNanos(); left > 0 && !released; left = deadline - System.nanoTime()) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Whether the client has paused the run or is about to. */
    public synchronized boolean isStepping() {
        return state != State.RUNNING;
    }

    boolean isReleased() {
        return released;
    }

    synchronized void release() {
        released = true;
        notifyAll();
    }

    synchronized void apply(Command command) throws GarbledException {
        if (command == Command.Signal.PAUSE_REQUEST) {
            requestPause();
        } else if (command == Command.Signal.RESUME) {
            state = State.RUNNING;
        } else if (command == Command.Signal.PLAY_ONE) {
            change(State.PAUSED, State.STEP_ALLOWED);
        } else if (command instanceof Command.Filters sent && sent.filters().size() == filters.size()) {
            filters = sent.filters();
        } else {
            throw new GarbledException("an invalid command from the client");
        }
        notifyAll();
    }

    private synchronized boolean change(State from, State to) {
        if (state != from) {
            return false;
        }
        state = to;
        return true;
    }
}
