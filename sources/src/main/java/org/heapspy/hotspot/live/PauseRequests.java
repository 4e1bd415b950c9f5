package org.heapspy.hotspot.live;

import java.util.List;
import org.heapspy.model.EventFilter;
import org.heapspy.source.Control;
import org.heapspy.source.RunState;

/** What the user wants of a JVM, and how far that has come. The source's thread acts on it. */
final class PauseRequests implements Control {
    private List<EventFilter> filters = List.of();
    private String obstacle = "";
    private Phase phase = Phase.CONNECTING;
    private boolean wantPaused;
    private boolean wantHeldAtOnce;
    private boolean held;
    private long stepsOwed;
    private Refusal refusal = Refusal.NONE;

    /** The user hears once that the JVM is not held as was asked. */
    private enum Refusal {
        NONE,
        DUE,
        TOLD
    }

    private enum Phase {
        CONNECTING,
        WATCHING,
        ENDED
    }

    /** {@code atOnce} is false if a pause at the start is to wait for a collection. */
    PauseRequests(boolean pauseAtStart, boolean atOnce) {
        wantPaused = pauseAtStart;
        wantHeldAtOnce = pauseAtStart && atOnce;
    }

    @Override
    public synchronized RunState state() {
        if (phase != Phase.WATCHING) {
            return phase == Phase.ENDED ? RunState.ENDED : RunState.CONNECTING;
        } else if (!wantPaused) {
            return RunState.RUNNING;
        }
        return held && stepsOwed == 0 ? RunState.PAUSED : RunState.PAUSING;
    }

    @Override
    public synchronized String obstacle() {
        return obstacle;
    }

    @Override
    public synchronized void pause() {
        wantHeldAtOnce |= !wantPaused && !held && obstacle.isEmpty();
        wantPaused = obstacle.isEmpty();
        if (!wantPaused) {
            refuse();
        }
    }

    @Override
    public synchronized void step() {
        stepsOwed += wantPaused ? 1 : 0;
        pause();
    }

    @Override
    public synchronized void resume() {
        wantPaused = false;
        wantHeldAtOnce = false;
        stepsOwed = 0;
    }

    @Override
    public synchronized void setFilters(List<EventFilter> newFilters) {
        filters = List.copyOf(newFilters);
        if (!obstacle.isEmpty() && filtersHold()) {
            refuse();
        }
    }

    synchronized List<EventFilter> filters() {
        return filters;
    }

    synchronized EventFilter filterOf(int event) {
        return event < filters.size() ? filters.get(event) : EventFilter.DEFAULT;
    }

    synchronized void begun() {
        phase = Phase.WATCHING;
    }

    synchronized void ended() {
        phase = Phase.ENDED;
    }

    synchronized void refuse() {
        refusal = refusal == Refusal.NONE ? Refusal.DUE : refusal;
    }

    synchronized boolean takeRefusal() {
        boolean due = refusal == Refusal.DUE;
        refusal = due ? Refusal.TOLD : refusal;
        return due;
    }

    synchronized void obstruct(String reason) {
        if (needGates()) {
            refuse();
        }
        obstacle = reason;
        held = false;
        resume();
    }

    synchronized boolean needGates() {
        return obstacle.isEmpty() && (wantPaused || filtersHold());
    }

    private boolean filtersHold() {
        return filters.stream().anyMatch(filter -> filter.enabled() && (filter.pause() || filter.delayMs() > 0));
    }

    /** Whether any safepoint will do, as after Pause. A step goes on to a collection. */
    synchronized boolean wantHeldAtOnce() {
        return wantHeldAtOnce;
    }

    /** The JVM has come to a safepoint at which it may stay, and is held there. */
    synchronized void arrived(boolean filterPauses) {
        wantPaused |= filterPauses;
        wantHeldAtOnce = false;
        held = true;
    }

    /** The gates are gone, so it runs whatever is wanted. */
    synchronized void released() {
        held = false;
    }

    /** Whether the JVM may go on from where it is held, which may use up a step. */
    synchronized boolean mayGoOn() {
        if (held && wantPaused && stepsOwed == 0) {
            return false;
        }
        stepsOwed -= held && wantPaused ? 1 : 0;
        held = false;
        return true;
    }
}
