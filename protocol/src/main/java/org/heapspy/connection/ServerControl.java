package org.heapspy.connection;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.heapspy.derive.ObjectTiles;
import org.heapspy.model.EventFilter;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.source.Control;
import org.heapspy.source.RunState;
import org.heapspy.source.Threads;
import org.heapspy.wire.Command;

/** Translates the user's pause, step and resume into GCspy commands, according to the server's current state. */
final class ServerControl implements Control {
    private static final EventFilter DISABLED = new EventFilter(false, 0, false, 1);

    private final Consumer<Command> send;
    private final Runnable changed;
    private final CountDownLatch stoppedToLeave = new CountDownLatch(1);
    private List<EventFilter> filters = List.of();
    private Connection connection = Connection.CONNECTING;
    private Goal goal;
    private ServerState server;
    private boolean suspended;
    private boolean filterPauses;
    private long stepsOwed;
    private boolean debugging;
    private boolean wantsObjects = true;
    private boolean extended;
    private boolean tilesNeedObjects;

    private enum Connection {
        CONNECTING,
        OPEN,
        ENDED
    }

    /** What the user wants. */
    private enum Goal {
        RUN,
        PAUSE,
        /** A pause before disconnecting, which cannot be cancelled. */
        LEAVE
    }

    private enum ServerState {
        RUNNING,
        PAUSE_REQUESTED,
        PAUSED,
        /** Paused, with a step whose event has yet to arrive. */
        STEPPING
    }

    ServerControl(boolean pauseAtStart, Consumer<Command> send, Runnable changed) {
        this.send = send;
        this.changed = changed;
        goal = pauseAtStart ? Goal.PAUSE : Goal.RUN;
        server = pauseAtStart ? ServerState.PAUSE_REQUESTED : ServerState.RUNNING;
    }

    @Override
    public synchronized RunState state() {
        if (connection == Connection.ENDED || goal == Goal.LEAVE) {
            return RunState.ENDED;
        } else if (connection == Connection.CONNECTING) {
            return RunState.CONNECTING;
        } else if (goal == Goal.RUN) {
            return RunState.RUNNING;
        }
        return server == ServerState.PAUSED ? RunState.PAUSED : RunState.PAUSING;
    }

    @Override
    public synchronized void pause() {
        if (goal == Goal.RUN) {
            goal = Goal.PAUSE;
        }
        reconcile();
    }

    @Override
    public synchronized void step() {
        if (goal == Goal.PAUSE) {
            stepsOwed++;
        }
        pause();
    }

    @Override
    public synchronized void resume() {
        if (goal != Goal.LEAVE) {
            goal = Goal.RUN;
            stepsOwed = 0;
            reconcile();
        }
    }

    @Override
    public synchronized void setFilters(List<EventFilter> newFilters) {
        if (!takesFilters()) {
            return;
        }
        if (newFilters.size() != filters.size()) {
            throw new IllegalArgumentException("the server has " + filters.size() + " events");
        }
        filters = List.copyOf(newFilters);
        sendFilters();
    }

    /** While suspended, the server runs and sends nothing. The user's goal and filters are restored afterwards. */
    synchronized void setSuspended(boolean now) {
        suspended = now;
        if (takesFilters()) {
            sendFilters();
            reconcile();
        }
    }

    /** How long the server may yet take to act on a pause request that it already has. */
    synchronized Duration pendingDelay() {
        boolean awaited = server == ServerState.PAUSE_REQUESTED || server == ServerState.STEPPING;
        return Duration.ofMillis(awaited || filterPauses ? longestDelayMs() : 0);
    }

    synchronized void debug() {
        debugging = true;
    }

    synchronized void askForObjects(boolean wanted) {
        wantsObjects = wanted;
        if (extended && takesFilters()) {
            send.accept(new Command.Extend(wanted || tilesNeedObjects, false));
        }
    }

    /** Accepts the extension. The server waits for this answer, so a pause sent with it misses no safepoint. */
    synchronized void extend(Run run) {
        extended = true;
        tilesNeedObjects = run.spaces().stream().anyMatch(ObjectTiles::needsValues);
        boolean pauses = debugging
                && run.traits().has(RunTraits.Feature.LISTS_OBJECTS)
                && server == ServerState.RUNNING
                && goal != Goal.LEAVE;
        if (pauses) {
            goal = Goal.PAUSE;
            server = ServerState.PAUSE_REQUESTED;
        }
        send.accept(new Command.Extend(wantsObjects || tilesNeedObjects, pauses));
    }

    synchronized void faultArrived() {
        if (debugging) {
            pause();
        }
    }

    synchronized void opened(int events) {
        if (connection == Connection.CONNECTING) {
            connection = Connection.OPEN;
        }
        filters = EventFilter.defaults(events);
        if (server != ServerState.PAUSE_REQUESTED && !extended) {
            // If its last client left while paused, the original server would otherwise pause again, perhaps silently.
            send.accept(Command.Signal.RESUME);
        }
        if (suspended) {
            sendFilters();
        }
        reconcile();
    }

    synchronized void eventArrived(int event) {
        filterPauses = event < filters.size() && filters.get(event).pause();
        if (server == ServerState.STEPPING) {
            server = ServerState.PAUSED;

            reconcile();
        }
    }

    synchronized void pausedArrived() {
        // A pause that neither the user nor a filter wants comes from a request that was since withdrawn.
        if (filterPauses && goal == Goal.RUN) {
            goal = Goal.PAUSE;
        }
        filterPauses = false;
        if (server != ServerState.STEPPING) {
            server = ServerState.PAUSED;
        }
        reconcile();
    }

    synchronized void ended() {
        connection = Connection.ENDED;
        stoppedToLeave.countDown();
        changed.run();
    }

    /** Restores the default filters and pauses the server. Returns whether it paused in time. */
    boolean pauseToLeave(Duration timeout) {
        int longestDelay;
        synchronized (this) {
            longestDelay = longestDelayMs();
            suspended = false;
            if (!filters.isEmpty()) {
                setFilters(EventFilter.defaults(filters.size()));
            }
            goal = Goal.LEAVE;
            stepsOwed = 0;
            reconcile();
        }
        return Threads.await(stoppedToLeave, timeout.plusMillis(longestDelay));
    }

    private int longestDelayMs() {
        return filters.stream().mapToInt(EventFilter::delayMs).max().orElse(0);
    }

    private void sendFilters() {
        send.accept(new Command.Filters(suspended ? Collections.nCopies(filters.size(), DISABLED) : filters));
    }

    private boolean takesFilters() {
        return connection == Connection.OPEN && goal != Goal.LEAVE;
    }

    // PLAY_ONE sets a server flag that a resume does not clear, so send nothing more until its event arrives.
    private void reconcile() {
        if (connection != Connection.OPEN) {
            return;
        }
        boolean paused = server == ServerState.PAUSED;
        boolean shouldRun = goal == Goal.RUN || suspended;
        if (paused && shouldRun) {
            server = ServerState.RUNNING;
            send.accept(Command.Signal.RESUME);
        } else if (paused && stepsOwed > 0) {
            stepsOwed--;
            server = ServerState.STEPPING;
            send.accept(Command.Signal.PLAY_ONE);
        } else if (paused && goal == Goal.LEAVE) {
            stoppedToLeave.countDown();
        } else if (server == ServerState.RUNNING && !shouldRun) {
            server = ServerState.PAUSE_REQUESTED;
            send.accept(Command.Signal.PAUSE_REQUEST);
        }
        changed.run();
    }
}
