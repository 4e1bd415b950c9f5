package org.heapspy.hotspot.live;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.heapspy.compose.FrameEmitter;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.JvmFrameEmitter;
import org.heapspy.hotspot.log.GcLog;
import org.heapspy.hotspot.memory.HeapSample;
import org.heapspy.hotspot.memory.JvmMemory;
import org.heapspy.hotspot.memory.MemoryObstacle;
import org.heapspy.hotspot.memory.VmFlags;
import org.heapspy.model.EventFilter;
import org.heapspy.model.Frame;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.Stall;
import org.heapspy.model.Vm;
import org.heapspy.source.ForwardingSink;
import org.heapspy.source.HeapWalker;
import org.heapspy.source.RunState;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/** Watches one JVM: polls its log, its memory and its gates by turns, and passes on what they yield. */
final class JvmWatcher extends ForwardingSink implements Closeable {
    private static final long IDLE_NANOS = 10_000_000;
    private static final long GATED_NANOS = 500_000;
    private static final long CHECK_NANOS = 200_000_000;
    private static final long SETTLING_NANOS = 200_000_000;

    private static final int TRIES_OF_FIRST_SAMPLE = 100;

    final JvmFacts jvm = new JvmFacts();
    final PauseRequests requests;
    final Sampling sampling;

    /** Whether the JVM has been told to log to us. */
    boolean hasLog;

    private final BooleanSupplier wanted;
    private final SafepointRequest safepointRequest = new SafepointRequest();
    private volatile @Nullable MemoryWatcher memory;
    private volatile @Nullable Watchdog watchdog;

    private final FrameEmitter emitter = new FrameEmitter(this);
    private final JvmFrameEmitter frames;
    private final GcLog log;
    private final FrozenClock clock = new FrozenClock();
    private final FreezeController holds;
    private final SafepointLines safepoints;
    private final CounterSampler sampler;
    private Optional<JvmProcess> target = Optional.empty();
    private RunState announced = RunState.CONNECTING;
    private final List<Warning> earlyWarnings = new ArrayList<>();
    private final LogLosses losses = new LogLosses(this::warning);
    private LogState logState = LogState.EMPTY;
    private boolean readsLines;
    private long lastCheck = System.nanoTime() - CHECK_NANOS;
    private long lastLine = System.nanoTime();

    private enum LogState {
        EMPTY,
        BEFORE_FIRST_MARKER,
        AFTER_FIRST_MARKER
    }

    JvmWatcher(Sink sink, PauseRequests requests, Sampling sampling, BooleanSupplier wanted) {
        super(sink);
        this.sampling = sampling;
        this.wanted = wanted;
        this.requests = requests;
        holds = new FreezeController(requests, () -> Optional.ofNullable(memory), clock);
        frames = new JvmFrameEmitter(
                emitter,
                jvm,
                JvmSource.FORMAT,
                this::eventsOf,
                gc -> gc == Gc.SHENANDOAH ? String.join(" ", Gc.SAMPLING_FLAGS) : "");
        sampler = new CounterSampler(
                jvm,
                () -> target.filter(process -> memory == null).flatMap(JvmProcess::counterFile),
                () -> holds.isArmed() && requests.state() == RunState.PAUSING);
        log = new GcLog(frames, jvm, sampler);
        safepoints = new SafepointLines(log, holds, requests, emitter::events);
    }

    /** Every line of a JVM that we have launched counts. */
    void logsFromStart() {
        hasLog = true;
        readsLines = true;
    }

    /** Rules out freezing a JVM that might not survive it. */
    void checkSafety(int jdk, VmFlags flags) {
        PauseObstacle.ofJdk(jdk).ifPresent(obstacle -> requests.obstruct(obstacle.text));
        Watchdog.among(flags).ifPresent(found -> {
            watchdog = found;
            requests.obstruct(found.whyNotFrozen());
        });
    }

    Optional<Watchdog> watchdog() {
        return Optional.ofNullable(watchdog);
    }

    /** Tells whether the JVM's memory can be sampled. If it was to be and cannot, a warning says why. */
    boolean openMemory(JvmProcess watched) throws IOException {
        target = Optional.of(watched);
        if (!sampling.isOn()) {
            return false;
        }
        MemoryObstacle obstacle = MemoryObstacle.UNKNOWN_JVM;
        try {
            JvmMemory opened = MemoryAccess.open(watched, jvm, wanted);
            Optional<HeapSample> first = Stream.generate(opened::sample)
                    .limit(TRIES_OF_FIRST_SAMPLE)
                    .flatMap(Optional::stream)
                    .findFirst();
            if (first.isPresent()) {
                memory = new MemoryWatcher(opened, first.get(), jvm, frames, sampling);
                checkSafety(Vm.jdkOf(jvm.version), opened);
                return true;
            }
            opened.close();
        } catch (MemoryObstacle.Found e) {
            obstacle = e.obstacle;
        }
        if (watched.isAlive()) {
            warning(Warning.of(Warning.Kind.MEMORY_UNREADABLE, obstacle.reason));
        }
        return false;
    }

    Optional<HeapWalker> heapWalker() {
        return Optional.ofNullable(memory);
    }

    @Override
    public void close() throws IOException {
        if (memory != null) {
            memory.close();
        }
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
        // A concurrent cycle names its cause before its first pause, and its pictures do not come from the log.
        readsLines |= marker != null
                || (memory != null && memory.isConcurrent())
                || jvm.gc == Gc.UNKNOWN
                || !emitter.hasBegun();
        if (marker != null) {
            safepoints.marker(marker, memory);
        } else if (!safepoints.holdBack(line) && readsLines) {
            log.line(line);
        }
    }

    /** Returns when the JVM has ended or is no longer wanted. */
    void watch(JvmProcess watched, LogTail tail, GateController gates, LogOutputs logOutputs, Runnable eachTurn)
            throws IOException {
        if (memory != null) {
            memory.begin(hasLog);
        } else if (jvm.limitBytes > 0) {
            describe();
        }
        for (boolean alive = true; alive && wanted.getAsBoolean(); ) {
            alive = watched.isAlive();
            emitter.setFilters(requests.filters());
            if (!hasLog && alive && (sampling.withCollections() || requests.needGates())) {
                addLog(watched, tail, gates, logOutputs);
            }
            long held = alive ? holds.updateGates(watched, gates) : -1;
            long begunBefore = safepoints.begun();
            MemoryWatcher sampled = !safepoints.isHoldingBack() && held < 0 ? memory : null;
            Optional<HeapSample> sample = sampled == null ? Optional.empty() : sampled.sampleIfDue();
            boolean read = tail.readSome();
            // One from after a pause must not come before the frames of that pause.
            if (sampled != null && safepoints.begun() == begunBefore) {
                sample.ifPresent(sampled::send);
            }
            if (memory != null && held < 0 && gates.isArmed() && requests.wantHeldAtOnce()) {
                safepointRequest.ask(logOutputs.jcmd());
            }
            // All that the JVM logged before a marker, or before it ended, is in the file by now.
            while (read && (held >= 0 || !alive) && wanted.getAsBoolean()) {
                read = tail.readSome();
            }
            lastLine = read ? System.nanoTime() : lastLine;
            boolean settled = System.nanoTime() - lastLine > SETTLING_NANOS;
            if ((!alive && logState != LogState.EMPTY) || (jvm.gc != Gc.UNKNOWN && settled)) {
                describe();
            }
            if (settled && memory != null && !safepoints.isHoldingBack()) {
                // A concurrent cycle ends outside any safepoint, and the next one may be hours away.
                log.flush();
            }
            boolean passed = held >= 0 && holds.passIfAllowed(held, watched, gates);
            announce();
            if (requests.takeRefusal()) {
                warning(Warning.of(Warning.Kind.CANNOT_PAUSE, requests.obstacle()));
            }
            if (!alive || System.nanoTime() - lastCheck > CHECK_NANOS) {
                lastCheck = System.nanoTime();
                losses.check(tail, log);
                if (logState != LogState.EMPTY) {
                    logOutputs.checkAttachable();
                }
            }
            eachTurn.run();
            if (!read && !passed) {
                long idle = gates.isAbsent() || announced == RunState.PAUSED ? IDLE_NANOS : GATED_NANOS;
                LockSupport.parkNanos(sampled == null ? idle : Math.min(idle, sampled.nanosUntilDue()));
            }
        }
        safepoints.readHeldBack();
        log.reportAll();
        losses.check(tail, log);
    }

    /** The samples go on without it. */
    private void addLog(JvmProcess watched, LogTail tail, GateController gates, LogOutputs logOutputs) {
        hasLog = true;
        try {
            logOutputs.add(List.of(tail.outputOfCollections()));
        } catch (IOException e) {
            holds.letGo(watched, gates, e);
        }
    }

    private List<String> eventsOf(Gc gc) {
        return memory == null
                ? gc.events()
                : Stream.concat(Stream.of(MemoryWatcher.SAMPLE, MemoryWatcher.BEFORE_COLLECTION), gc.events().stream())
                        .toList();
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
        if (memory != null) {
            memory.note(report);
        }
        if (report instanceof Stall stall && stall.kind() == Stall.Kind.SAFEPOINT && holds.takeMayHaveHeld()) {
            super.report(clock.adjusted(
                    new Stall(stall.kind(), stall.startMicros(), stall.micros(), stall.thread(), Readings.UNKNOWN)));
        } else {
            super.report(clock.adjusted(report));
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
    public void frame(Frame logged) {
        Frame frame = clock.adjusted(logged);
        EventFilter filter = requests.filterOf(frame.safepoint().event());
        if (frame.readings().pauseMicros() != Readings.UNKNOWN) {
            safepoints.notePause(filter);
        } else if (filter.pause() && frame.readings().name().equals(MemoryWatcher.SAMPLE)) {
            requests.pause();
        }
        if (memory != null) {
            memory.note(frame);
        }
        super.frame(frame);
    }

    private void checkAsynchronous() {
        if (requests.obstacle().isEmpty()
                && target.filter(JvmProcess::hasAsyncLogThread).isPresent()) {
            requests.obstruct(PauseObstacle.ASYNCHRONOUS.text);
        }
    }

    private void describe() {
        if (!emitter.hasBegun()) {
            frames.begin(frames.pictures().expected(jvm.gc == Gc.G1 || sampler.hasRegions()));
        }
    }
}
