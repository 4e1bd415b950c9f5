package org.heapspy.hotspot.live;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.heapspy.model.EventFilter;

/** Decides at each gate whether the JVM goes on, by what the user has asked for and by the filters of the stop. */
final class FreezeController {
    private final PauseRequests requests;
    private final Supplier<Optional<MemoryWatcher>> memory;

    private final FrozenClock clock;
    private long heldAt = -1;
    private long heldSince;
    private GateState gateState = GateState.OFF;
    private List<EventFilter> pausesAtStop = List.of();
    private long stop = -1;
    private MemoryWatcher.Stop kindOfStop = MemoryWatcher.Stop.AFTER_COLLECTION;
    private long holdUntil = System.nanoTime();

    private enum GateState {
        OFF,
        ARMED,
        /** Off, but the safepoint that the JVM logs next may be one in which it was held. */
        JUST_REMOVED
    }

    FreezeController(PauseRequests requests, Supplier<Optional<MemoryWatcher>> memory, FrozenClock clock) {
        this.clock = clock;
        this.requests = requests;
        this.memory = memory;
    }

    boolean isArmed() {
        return gateState == GateState.ARMED;
    }

    /** Whether we may have held the JVM in the safepoint that it has just logged. */
    boolean takeMayHaveHeld() {
        boolean may = gateState != GateState.OFF;
        gateState = isArmed() ? gateState : GateState.OFF;
        return may;
    }

    /** The marker with this stamp is a place to stop at. With -1, none is. */
    void stopAt(long stamp, MemoryWatcher.Stop kind, List<EventFilter> filters) {
        stop = stamp;
        kindOfStop = kind;
        pausesAtStop = List.copyOf(filters);
    }

    /** The stamp of the marker at which the JVM is frozen, or -1. */
    long updateGates(JvmProcess watched, GateController gates) {
        try {
            long held = gates.update(requests.needGates());
            if (gates.isArmed()) {
                gateState = GateState.ARMED;
            } else {
                gateState = gateState == GateState.OFF ? gateState : GateState.JUST_REMOVED;
                requests.released();
                leaveHold();
            }
            return held;
        } catch (IOException e) {
            letGo(watched, gates, e);
            return -1;
        }
    }

    boolean passIfAllowed(long held, JvmProcess watched, GateController gates) {
        heldSince = held == heldAt ? heldSince : System.nanoTime();
        heldAt = held;
        if (held == stop) {
            stop = -1;
            memory.get().ifPresent(sampled -> sampled.arrived(kindOfStop, gates::isArmed));
            requests.arrived(pausesAtStop.stream().anyMatch(EventFilter::pause));
            holdUntil = System.nanoTime()
                    + 1_000_000L
                            * pausesAtStop.stream()
                                    .mapToInt(EventFilter::delayMs)
                                    .max()
                                    .orElse(0);
        }
        if (System.nanoTime() - holdUntil < 0 || !requests.mayGoOn()) {
            return false;
        }
        leaveHold();
        try {
            gates.pass();
        } catch (IOException e) {
            letGo(watched, gates, e);
        }
        return true;
    }

    private void leaveHold() {
        if (heldAt >= 0) {
            clock.frozen(heldAt / 1000, (System.nanoTime() - heldSince) / 1000);
            heldAt = -1;
        }
        memory.get().ifPresent(MemoryWatcher::leaving);
    }

    void letGo(JvmProcess watched, GateController gates, IOException failure) {
        gates.giveUp();
        if (watched.isAlive() && requests.obstacle().isEmpty()) {
            requests.obstruct("This JVM cannot be held, and runs on: "
                    + String.valueOf(failure.getMessage()).replaceFirst("\\.?$", "."));
            requests.refuse();
        }
    }
}
