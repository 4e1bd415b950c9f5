package org.heapspy.hotspot.live;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.heapspy.model.EventFilter;
import org.heapspy.source.Control;
import org.heapspy.source.RunState;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/** The user's requests to pause, step and resume a JVM, and their progress. The source's thread acts on it. */
final class PauseRequests implements Control {
    private List<EventFilter> filters = List.of();
    private String obstacle = "";
    private Goal goal;
    private Phase phase = Phase.CONNECTING;
    private long stepsOwed;
    private Refusal refusal = Refusal.NONE;

    /** The last state that the sink was told. Null if it is to be told the next, even if that is the same. */
    private @Nullable RunState announced = RunState.CONNECTING;

    enum Goal {
        RUN,
        /** At any VM safepoint, as after Pause. */
        FREEZE_AT_ONCE,
        /** At the start or the end of a collection, as after Step. A JVM that is frozen stays so. */
        FREEZE_AT_COLLECTION
    }

    private enum Phase {
        CONNECTING,
        RUNNING,
        /** At a {@link FreezePoint}, if only until the goal has been looked at. */
        FROZEN,
        ENDED
    }

    /** The user hears once that the JVM is not frozen as was asked. */
    private enum Refusal {
        NONE,
        DUE,
        TOLD
    }

    PauseRequests(Goal atStart) {
        goal = atStart;
    }

    @Override
    public synchronized RunState state() {
        return switch (phase) {
            case CONNECTING -> RunState.CONNECTING;
            case ENDED -> RunState.ENDED;
            case RUNNING, FROZEN -> {
                if (goal == Goal.RUN) {
                    yield RunState.RUNNING;
                }
                yield isFrozenWithNoStepOwed() ? RunState.PAUSED : RunState.PAUSING;
            }
        };
    }

    @Override
    public synchronized String obstacle() {
        return obstacle;
    }

    /** It cuts a step short, since an idle JVM may never come to the collection at which the step would end. */
    @Override
    public synchronized void pause() {
        if (obstacle.isEmpty()) {
            goal = isFrozenWithNoStepOwed() ? Goal.FREEZE_AT_COLLECTION : Goal.FREEZE_AT_ONCE;
        } else {
            refuse();
        }
    }

    @Override
    public synchronized void step() {
        if (goal == Goal.RUN) {
            pause();
        } else {
            stepsOwed++;
        }
    }

    @Override
    public synchronized void resume() {
        goal = Goal.RUN;
        stepsOwed = 0;
        // A pause may follow before the JVM has moved, and whoever asks for it waits to be told.
        announced = phase == Phase.FROZEN ? null : announced;
    }

    @Override
    public synchronized void setFilters(List<EventFilter> newFilters) {
        filters = List.copyOf(newFilters);
        if (!obstacle.isEmpty() && filtersFreeze()) {
            refuse();
        }
    }

    synchronized List<EventFilter> filters() {
        return filters;
    }

    synchronized void begun() {
        phase = Phase.RUNNING;
    }

    synchronized void ended() {
        phase = Phase.ENDED;
    }

    /** Tells the sink what has changed. It is called without the lock, since the sink may steer the JVM in answer. */
    void announceTo(Sink sink) {
        if (takeRefusal()) {
            sink.warning(Warning.of(Warning.Kind.CANNOT_PAUSE, obstacle()));
        }
        takeNewState().ifPresent(sink::stateChanged);
    }

    synchronized void refuse() {
        refusal = refusal == Refusal.NONE ? Refusal.DUE : refusal;
    }

    synchronized void obstruct(String reason) {
        if (needGates()) {
            refuse();
        }
        obstacle = reason;
        released();
        resume();
    }

    synchronized boolean needGates() {
        return obstacle.isEmpty() && (goal != Goal.RUN || filtersFreeze());
    }

    synchronized boolean wantFreezeAtOnce() {
        return goal == Goal.FREEZE_AT_ONCE;
    }

    /** A sample of the running JVM has been sent. */
    synchronized void sampled(int event) {
        if (filterOf(event).pause()) {
            pause();
        }
    }

    /**
     * The JVM is at a freeze point with these events. Returns the delay that their filters ask for. The filters are read
     * only now, since a client that has left in the meantime would never undo its pause.
     */
    synchronized Duration frozenAt(List<Integer> events) {
        List<EventFilter> applying = events.stream().map(this::filterOf).toList();
        phase = Phase.FROZEN;
        if (goal != Goal.RUN || (obstacle.isEmpty() && applying.stream().anyMatch(EventFilter::pause))) {
            goal = Goal.FREEZE_AT_COLLECTION;
        }
        return Duration.ofMillis(
                applying.stream().mapToInt(EventFilter::delayMs).max().orElse(0));
    }

    /** The gates are gone, so the JVM runs whatever is wanted. */
    synchronized void released() {
        phase = phase == Phase.FROZEN ? Phase.RUNNING : phase;
    }

    /** Whether the JVM may pass the gate at which it waits. Leaving a freeze point uses up a step. */
    synchronized boolean mayGoOn() {
        if (phase == Phase.FROZEN && goal != Goal.RUN) {
            if (stepsOwed == 0) {
                return false;
            }
            stepsOwed--;
        }
        released();
        return true;
    }

    private synchronized Optional<RunState> takeNewState() {
        RunState before = announced;
        announced = state();
        return announced == before ? Optional.empty() : Optional.of(announced);
    }

    private synchronized boolean takeRefusal() {
        boolean due = refusal == Refusal.DUE;
        refusal = due ? Refusal.TOLD : refusal;
        return due;
    }

    private boolean isFrozenWithNoStepOwed() {
        return phase == Phase.FROZEN && stepsOwed == 0;
    }

    private EventFilter filterOf(int event) {
        return event < filters.size() ? filters.get(event) : EventFilter.DEFAULT;
    }

    private boolean filtersFreeze() {
        return filters.stream().anyMatch(filter -> filter.enabled() && (filter.pause() || filter.delayMs() > 0));
    }
}
