package org.heapspy.hotspot.live;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.heapspy.compose.FrameEmitter;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.JvmFrameEmitter;
import org.heapspy.hotspot.log.GcLog;
import org.heapspy.model.EventFilter;
import org.heapspy.model.Frame;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.Stall;
import org.heapspy.source.ForwardingSink;
import org.heapspy.source.RunState;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;

/** Watches one JVM: reads its log into frames, and holds it at the end of a GC safepoint when the user asks. */
final class JvmWatcher extends ForwardingSink {
    private static final long IDLE_NANOS = 10_000_000;
    private static final long GATED_NANOS = 500_000;
    private static final long CHECK_NANOS = 200_000_000;
    private static final long SETTLING_NANOS = 200_000_000;
    final JvmFacts jvm = new JvmFacts();
    private final PauseRequests requests;
    private final FrameEmitter emitter = new FrameEmitter(this);
    private final JvmFrameEmitter frames;
    private final GcLog log;
    private final CounterSampler sampler;
    private Optional<JvmProcess> target = Optional.empty();
    private RunState announced = RunState.CONNECTING;
    private final List<Warning> earlyWarnings = new ArrayList<>();
    private final Set<Warning.Kind> warned = EnumSet.noneOf(Warning.Kind.class);
    private LogState logState = LogState.EMPTY;
    private GateState gateState = GateState.OFF;
    private boolean readsLines;
    private long lastCheck = System.nanoTime() - CHECK_NANOS;
    private long lastLine = System.nanoTime();

    /** The filters of the pauses in the safepoint that is being read, and in the last whole one. */
    private final List<EventFilter> pausesRead = new ArrayList<>();

    private List<EventFilter> pausesAtStop = List.of();
    private long stop = -1;
    private long holdUntil = System.nanoTime();

    private enum LogState {
        EMPTY,
        BEFORE_FIRST_MARKER,
        AFTER_FIRST_MARKER
    }

    private enum GateState {
        OFF,
        ARMED,
        /** Off, but the safepoint that the JVM logs next may be one in which it was held. */
        JUST_REMOVED
    }

    JvmWatcher(Sink sink, PauseRequests requests) {
        super(sink);
        this.requests = requests;
        frames = new JvmFrameEmitter(
                emitter,
                jvm,
                JvmSource.FORMAT,
                Gc::events,
                gc -> gc == Gc.SHENANDOAH ? String.join(" ", Gc.SAMPLING_FLAGS) : "");
        sampler = new CounterSampler(
                jvm,
                () -> target.flatMap(JvmProcess::counterFile),
                () -> gateState == GateState.ARMED && requests.state() == RunState.PAUSING);
        log = new GcLog(frames, jvm, sampler);
    }

    /** A JVM that we have joined may be in the middle of a pause, so its log counts from its first marker. */
    void line(String line) {
        VmOperationLine marker = VmOperationLine.in(line);
        if (marker != null && logState != LogState.AFTER_FIRST_MARKER) {
            logState = LogState.AFTER_FIRST_MARKER;
            checkAsynchronous();
        } else if (logState == LogState.EMPTY) {
            logState = LogState.BEFORE_FIRST_MARKER;
        }
        readsLines |= marker != null || jvm.gc == Gc.UNKNOWN || !emitter.hasBegun();
        if (marker == null && readsLines) {
            log.line(line);
        } else if (marker != null && marker.endsSafepoint()) {
            log.flush();
            stop = pausesRead.isEmpty() ? -1 : marker.stamp();
            pausesAtStop = List.copyOf(pausesRead);
            pausesRead.clear();
        }
    }

    /** Returns when the JVM has ended or is no longer wanted. */
    void watch(
            JvmProcess watched,
            LogTail tail,
            GateController gates,
            LogOutputs logOutputs,
            Runnable eachTurn,
            BooleanSupplier wanted)
            throws IOException {
        target = Optional.of(watched);
        if (jvm.limitBytes > 0) {
            describe();
        }
        for (boolean alive = true; alive && wanted.getAsBoolean(); ) {
            alive = watched.isAlive();
            emitter.setFilters(requests.filters());
            long held = alive ? updateGates(watched, gates) : -1;
            boolean read = tail.readSome();
            // All that the JVM logged before a marker, or before it ended, is in the file by now.
            while (read && (held >= 0 || !alive) && wanted.getAsBoolean()) {
                read = tail.readSome();
            }
            lastLine = read ? System.nanoTime() : lastLine;
            if ((!alive && logState != LogState.EMPTY)
                    || (jvm.gc != Gc.UNKNOWN && System.nanoTime() - lastLine > SETTLING_NANOS)) {
                describe();
            }
            boolean passed = held >= 0 && passIfAllowed(held, watched, gates);
            announce();
            if (!alive || System.nanoTime() - lastCheck > CHECK_NANOS) {
                lastCheck = System.nanoTime();
                checkLosses(tail);
                if (logState != LogState.EMPTY) {
                    logOutputs.checkAttachable();
                }
            }
            eachTurn.run();
            if (!read && !passed) {
                LockSupport.parkNanos(gates.isAbsent() || announced == RunState.PAUSED ? IDLE_NANOS : GATED_NANOS);
            }
        }
        log.reportAll();
        checkLosses(tail);
    }

    boolean hasBegun() {
        return emitter.hasBegun();
    }

    void announce() {
        RunState state = requests.state();
        if (state != announced) {
            announced = state;
            stateChanged(state);
        }
    }

    @Override
    public void begin(Run run) {
        checkAsynchronous();
        requests.begun();
        Run known = run.withFact("Process", Long.toString(target.orElseThrow().pid()));
        super.begin(requests.obstacle().isEmpty() ? known : known.withFact("Watching only", requests.obstacle()));
        report(new Report.Status(Report.ProgramState.RUNNING));
        earlyWarnings.forEach(super::warning);
    }

    /** The JVM counts the time for which we held it as part of its stop. */
    @Override
    public void report(Report report) {
        if (report instanceof Stall stall && stall.kind() == Stall.Kind.SAFEPOINT && gateState != GateState.OFF) {
            gateState = gateState == GateState.ARMED ? gateState : GateState.OFF;
            super.report(
                    new Stall(stall.kind(), stall.startMicros(), stall.micros(), stall.thread(), Readings.UNKNOWN));
        } else {
            super.report(report);
        }
    }

    @Override
    public void warning(Warning warning) {
        if (emitter.hasBegun()) {
            super.warning(warning);
        } else {
            earlyWarnings.add(warning);
        }
    }

    @Override
    public void frame(Frame frame) {
        if (frame.readings().pauseMicros() != Readings.UNKNOWN) {
            List<EventFilter> filters = requests.filters();
            int event = frame.safepoint().event();
            pausesRead.add(event < filters.size() ? filters.get(event) : EventFilter.DEFAULT);
        }
        super.frame(frame);
    }

    private void checkAsynchronous() {
        if (requests.obstacle().isEmpty()
                && target.filter(JvmProcess::hasAsyncLogThread).isPresent()) {
            requests.obstruct(PauseObstacle.ASYNCHRONOUS.text);
        }
    }

    private void checkLosses(LogTail tail) {
        if (tail.isOutOfRoom()) {
            warnOnce(Warning.of(Warning.Kind.JVM_LOG_WITHOUT_ROOM, tail.folder().toString()));
        }
        if (tail.wasOverrun()) {
            warnOnce(Warning.of(Warning.Kind.JVM_LOG_TOO_FAST));
        }
        log.droppedMessages().ifPresent(this::warnOnce);
    }

    private void warnOnce(Warning warning) {
        if (warned.add(warning.kind())) {
            warning(warning);
        }
    }

    private void describe() {
        if (!emitter.hasBegun()) {
            frames.begin(frames.pictures().expected(jvm.gc == Gc.G1 || sampler.hasRegions()));
        }
    }

    /** The stamp of the marker at which the JVM is held, or -1. */
    private long updateGates(JvmProcess watched, GateController gates) {
        try {
            long held = gates.update(requests.needGates());
            if (gates.isArmed()) {
                gateState = GateState.ARMED;
            } else {
                gateState = gateState == GateState.OFF ? gateState : GateState.JUST_REMOVED;
                requests.released();
            }
            return held;
        } catch (IOException e) {
            letGo(watched, gates, e);
            return -1;
        }
    }

    private boolean passIfAllowed(long held, JvmProcess watched, GateController gates) {
        if (held == stop) {
            stop = -1;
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
        try {
            gates.pass();
        } catch (IOException e) {
            letGo(watched, gates, e);
        }
        return true;
    }

    private void letGo(JvmProcess watched, GateController gates, IOException failure) {
        gates.giveUp();
        if (watched.isAlive() && requests.obstacle().isEmpty()) {
            requests.obstruct("This JVM cannot be held, and runs on: "
                    + String.valueOf(failure.getMessage()).replaceFirst("\\.?$", "."));
            warning(Warning.of(Warning.Kind.CANNOT_PAUSE, requests.obstacle()));
        }
    }
}
