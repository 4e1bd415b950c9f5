package org.heapspy.hotspot.live;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.heapspy.model.Frame;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Stall;
import org.jspecify.annotations.Nullable;

/** Decides at each gate whether the JVM goes on, and tracks how long it has been frozen. */
final class FreezeController {
    private final PauseRequests requests;
    private final JvmProcess process;
    private final GateController gates;
    private final @Nullable MemoryWatcher memory;
    private final FrozenClock clock = new FrozenClock();
    private GateState gateState = GateState.OFF;
    private @Nullable FreezePoint offered;
    private @Nullable Wait wait;
    private long delayEndNanos = System.nanoTime();

    private enum GateState {
        OFF,
        ARMED,
        /** Off, but the VM safepoint that the JVM logs next may be one in which it was frozen. */
        JUST_REMOVED
    }

    /** The VM thread waits at the marker with this stamp. */
    private record Wait(long stamp, long sinceNanos) {}

    FreezeController(PauseRequests requests, JvmProcess process, GateController gates, @Nullable MemoryWatcher memory) {
        this.requests = requests;
        this.process = process;
        this.gates = gates;
        this.memory = memory;
    }

    boolean isArmed() {
        return gateState == GateState.ARMED;
    }

    boolean isAtGate() {
        return wait != null;
    }

    /** Of a JVM that is at a gate. */
    long waitingSinceNanos() {
        return requireNonNull(wait).sinceNanos();
    }

    /** Lets a JVM that is at a gate go on at once, and takes the gates away. */
    void open() throws IOException {
        gates.open();
        endWait();
    }

    /** Notes a freeze point that the log has reached. It is used only if the JVM is then found waiting there. */
    void offer(FreezePoint point) {
        offered = point;
    }

    void updateGates(boolean wanted) {
        long stamp = -1;
        try {
            stamp = gates.update(wanted);
        } catch (IOException e) {
            giveUp(e);
        }
        if (!gates.isArmed()) {
            gateState = gateState == GateState.OFF ? gateState : GateState.JUST_REMOVED;
            requests.released();
            endWait();
            return;
        }
        gateState = GateState.ARMED;
        if (stamp >= 0 && (wait == null || wait.stamp() != stamp)) {
            wait = new Wait(stamp, System.nanoTime());
        }
    }

    /** For a JVM that is at a gate, and whose log has been read. Tells whether it has gone on. */
    boolean passIfAllowed() {
        FreezePoint point = offered;
        if (point != null && point.stamp() == requireNonNull(wait).stamp() && isWanted(point)) {
            offered = null;
            if (memory != null) {
                memory.beginFreeze(point.kind(), gates::isArmed);
            }
            delayEndNanos =
                    System.nanoTime() + requests.frozenAt(point.events()).toNanos();
        }
        if (System.nanoTime() - delayEndNanos < 0 || !requests.mayGoOn()) {
            return false;
        }
        endWait();
        try {
            gates.pass();
        } catch (IOException e) {
            giveUp(e);
        }
        return true;
    }

    /** Lets the JVM run on, and never freezes it again. */
    void giveUp(IOException failure) {
        gates.giveUp();
        if (process.isAlive() && requests.obstacle().isEmpty()) {
            requests.obstruct("This JVM cannot be frozen, and runs on: "
                    + String.valueOf(failure.getMessage()).replaceFirst("\\.?$", "."));
            requests.refuse();
        }
    }

    Frame withoutFrozenTime(Frame frame) {
        return clock.adjusted(frame);
    }

    /** The JVM counts a freeze as part of its stop, so the length of a stop that may include one is unknown. */
    Report withoutFrozenTime(Report report) {
        if (report instanceof Stall stall && stall.kind() == Stall.Kind.SAFEPOINT && gateState != GateState.OFF) {
            gateState = isArmed() ? gateState : GateState.OFF;
            return clock.adjusted(
                    new Stall(stall.kind(), stall.startMicros(), stall.micros(), stall.thread(), Readings.UNKNOWN));
        }
        return clock.adjusted(report);
    }

    private boolean isWanted(FreezePoint point) {
        return point.kind() != FreezePoint.Kind.OTHER || requests.wantFreezeAtOnce();
    }

    private void endWait() {
        if (wait != null) {
            long endNanos = gates.openedByTimerNanos().orElseGet(System::nanoTime);
            clock.frozen(wait.stamp() / 1000, Math.max(0, endNanos - wait.sinceNanos()) / 1000);
            wait = null;
        }
        if (memory != null) {
            memory.endFreeze();
        }
    }
}
