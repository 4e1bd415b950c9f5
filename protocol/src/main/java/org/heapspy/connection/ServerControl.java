package org.heapspy.connection;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.heapspy.model.EventFilter;
import org.heapspy.source.Control;
import org.heapspy.source.RunState;
import org.heapspy.source.Threads;
import org.heapspy.wire.Command;

/** Turns a user's pause, step and resume into the commands that a GCspy server needs, given what it has said so far. */
final class ServerControl implements Control {
    private static final EventFilter DISABLED = new EventFilter(false, 0, false, 1);

    private final Consumer<Command> send;
    private final Runnable changed;
    private final CountDownLatch stoppedToLeave = new CountDownLatch(1);
    private List<EventFilter> filters = List.of();
    private boolean open;
    private boolean leaving;
    private boolean ended;
    private boolean suspended;
    private boolean wantPaused;
    private boolean pauseRequested;
    private boolean serverPaused;
    private boolean filterPauses;
    private boolean stepInFlight;
    private long stepsOwed;

    ServerControl(boolean pauseAtStart, Consumer<Command> send, Runnable changed) {
        this.send = send;
        this.changed = changed;
        wantPaused = pauseAtStart;
        pauseRequested = pauseAtStart;
    }

    @Override
    public synchronized RunState state() {
        if (ended || leaving) {
            return RunState.ENDED;
        } else if (!open) {
            return RunState.CONNECTING;
        } else if (!wantPaused) {
            return RunState.RUNNING;
        }
        return atRest() ? RunState.PAUSED : RunState.PAUSING;
    }

    @Override
    public synchronized void pause() {
        wantPaused = true;
        reconcile();
    }

    @Override
    public synchronized void step() {
        if (wantPaused && !leaving) {
            stepsOwed++;
        }
        pause();
    }

    @Override
    public synchronized void resume() {
        if (!leaving) {
            wantPaused = false;
            stepsOwed = 0;
            reconcile();
        }
    }

    @Override
    public synchronized void setFilters(List<EventFilter> newFilters) {
        if (!open || leaving || ended) {
            return;
        }
        if (newFilters.size() != filters.size()) {
            throw new IllegalArgumentException("the server has " + filters.size() + " events");
        }
        filters = List.copyOf(newFilters);
        sendFilters();
    }

    /** While suspended the server runs and sends nothing. What the user wants is kept for afterwards. */
    synchronized void setSuspended(boolean now) {
        suspended = now;
        if (open && !leaving && !ended) {
            sendFilters();
            reconcile();
        }
    }

    /** How long the server may yet take to act on a pause request that it already has. */
    synchronized Duration pendingDelay() {
        return Duration.ofMillis(pauseRequested || stepInFlight || filterPauses ? longestDelayMs() : 0);
    }

    synchronized void opened(int events) {
        open = true;
        filters = EventFilter.defaults(events);
        if (!pauseRequested) {
            // A server that its last client left while paused would otherwise stop again, maybe without saying so.
            send.accept(Command.Signal.RESUME);
        }
        if (suspended) {
            sendFilters();
        }
        reconcile();
    }

    synchronized void eventArrived(int event) {
        filterPauses = event < filters.size() && filters.get(event).pause();
        if (stepInFlight) {
            stepInFlight = false;

            reconcile();
        }
    }

    synchronized void pausedArrived() {
        // A pause that neither the user nor a filter wants comes from a request that was since withdrawn.
        wantPaused |= filterPauses;
        filterPauses = false;
        serverPaused = true;
        pauseRequested = false;
        reconcile();
    }

    synchronized void ended() {
        ended = true;
        stoppedToLeave.countDown();
        changed.run();
    }

    /** Brings the server to a pause with default filters, and tells whether it got there in time. */
    boolean pauseToLeave(Duration patience) {
        int longestDelay;
        synchronized (this) {
            longestDelay = longestDelayMs();
            suspended = false;
            if (!filters.isEmpty()) {
                setFilters(EventFilter.defaults(filters.size()));
            }
            leaving = true;
            stepsOwed = 0;
            pause();
        }
        return Threads.await(stoppedToLeave, patience.plusMillis(longestDelay));
    }

    private int longestDelayMs() {
        return filters.stream().mapToInt(EventFilter::delayMs).max().orElse(0);
    }

    private void sendFilters() {
        send.accept(new Command.Filters(suspended ? Collections.nCopies(filters.size(), DISABLED) : filters));
    }

    private boolean atRest() {
        return serverPaused && !stepInFlight;
    }

    // Play one is a flag that outlives a resume, so nothing more is sent until its event has arrived.
    private void reconcile() {
        if (!open || ended) {
            return;
        }
        if (atRest() && (!wantPaused || suspended)) {
            serverPaused = false;
            send.accept(Command.Signal.RESUME);
        } else if (atRest() && stepsOwed > 0) {
            stepsOwed--;
            stepInFlight = true;
            send.accept(Command.Signal.PLAY_ONE);
        } else if (atRest() && leaving) {
            stoppedToLeave.countDown();
        } else if (wantPaused && !suspended && !serverPaused && !pauseRequested) {
            pauseRequested = true;
            send.accept(Command.Signal.PAUSE_REQUEST);
        }
        changed.run();
    }
}
