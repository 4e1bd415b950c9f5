package org.heapspy.hotspot.live;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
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
import org.heapspy.model.Frame;
import org.heapspy.model.ProcessSample;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.source.ForwardingSink;
import org.heapspy.source.HeapCopier;
import org.heapspy.source.HeapWalker;
import org.heapspy.source.RunState;
import org.heapspy.source.Sink;
import org.jspecify.annotations.Nullable;

/** The loop that watches one JVM. Each turn finds the JVM's {@link State}, and then does the work of that state. */
final class JvmWatcher implements Closeable {
    private static final long IDLE_NANOS = 10_000_000;
    private static final long GATED_NANOS = 500_000;
    private static final long CHECK_NANOS = 200_000_000;
    private static final long RECENT_MICROS = 5_000_000;

    private final JvmFacts jvm;
    private final PauseRequests requests;
    private final Sampling sampling;
    private final JvmProcess process;
    private final LogOutputs logOutputs;
    private final GateController gates;
    private final Sink sink;
    private final FrameEmitter emitter;
    private final JvmFrameEmitter frames;
    private final @Nullable MemoryWatcher memory;
    private final @Nullable JvmSnapshots snapshots;
    private final @Nullable ProcessWatcher wholeProcess;
    private final CounterSampler counters;
    private final FreezeController freezes;
    private final VmSafepointLines vmSafepoints;
    private final LiveLog log;
    private final VmSafepointRequest vmSafepointRequest = new VmSafepointRequest();
    private long lastCheck = System.nanoTime() - CHECK_NANOS;

    private enum State {
        /** It runs, and nothing of ours can block it. */
        UNGATED,
        /** It runs, but may come to a gate at any moment. */
        GATED,
        /** Its VM thread waits at a gate, so all that it has logged is in the file. */
        AT_GATE,
        ENDED
    }

    JvmWatcher(
            JvmSetup setup, JvmConnector.Connected connected, LogOutputs logOutputs, GateController gates, Sink sink) {
        jvm = setup.jvm;
        requests = setup.requests;
        sampling = setup.sampling;
        process = connected.process();
        this.logOutputs = logOutputs;
        this.gates = gates;
        this.sink = sink;
        emitter = new FrameEmitter(new Output());
        frames = new JvmFrameEmitter(
                emitter,
                jvm,
                JvmSource.FORMAT,
                this::eventsOf,
                gc -> gc == Gc.SHENANDOAH ? String.join(" ", Gc.SAMPLING_FLAGS) : "");
        memory = setup.watchMemory(frames);
        snapshots = memory == null ? null : memory.snapshots(requests);
        wholeProcess = sampling.isOn() ? setup.watchProcess(process) : null;
        freezes = new FreezeController(requests, process, gates, memory);
        counters = new CounterSampler(
                jvm,
                memory == null ? process::counterFile : Optional::empty,
                () -> freezes.isArmed() && requests.state() == RunState.PAUSING);
        var parser = new GcLog(frames, jvm, counters);
        vmSafepoints = new VmSafepointLines(parser, freezes, memory, emitter::events);
        log = new LiveLog(
                logOutputs,
                connected.logStart(),
                parser,
                vmSafepoints,
                this::needsLinesBeforeFirstMarker,
                this::checkAsynchronous,
                sink::warning);
    }

    Optional<HeapWalker> heapWalker() {
        return Optional.ofNullable(memory);
    }

    Optional<HeapCopier> heapCopier() {
        return Optional.ofNullable(snapshots);
    }

    /** Returns when the JVM has ended or is no longer wanted. */
    void watch(BooleanSupplier wanted, Runnable eachTurn) throws IOException {
        if (memory != null) {
            memory.begin(!log.isAbsent());
        } else if (jvm.limitBytes > 0) {
            describe();
        }
        if (wholeProcess != null && emitter.hasBegun()) {
            // Take a sample before any snapshot adds gates, so that even the shortest run has one.
            wholeProcess.sample().ifPresent(this::report);
        }
        for (State state = State.UNGATED; state != State.ENDED && wanted.getAsBoolean(); ) {
            state = process.isAlive() ? updateGates() : State.ENDED;
            emitter.setFilters(requests.filters());
            long restNanos = switch (state) {
                case UNGATED -> whileRunning(IDLE_NANOS);
                case GATED -> whileRunning(GATED_NANOS);
                case AT_GATE -> atGate(wanted);
                case ENDED -> afterEnd(wanted);
            };
            if (log.isSettled()) {
                whileLogIsSettled();
            }
            if (wholeProcess != null && emitter.hasBegun() && state != State.AT_GATE && state != State.ENDED) {
                wholeProcess.poll().ifPresent(this::report);
            }
            requests.announceTo(sink);
            if (state == State.ENDED || System.nanoTime() - lastCheck > CHECK_NANOS) {
                lastCheck = System.nanoTime();
                log.check();
            }
            eachTurn.run();
            LockSupport.parkNanos(restNanos);
        }
        log.finish();
    }

    @Override
    public void close() throws IOException {
        try (log) {
            if (snapshots != null) {
                snapshots.end(!process.isAlive());
            }
            if (memory != null) {
                memory.endFreeze();
            }
        }
    }

    private void report(ProcessSample sample) {
        sink.report(sample.at(Math.max(emitter.lastMicros(), uptimeMicros()), Math.max(0, emitter.frames() - 1), 0));
    }

    private long uptimeMicros() {
        return memory != null
                ? memory.uptimeMicros()
                : ChronoUnit.MICROS.between(requireNonNullElse(jvm.started, Instant.now()), Instant.now());
    }

    private Optional<SnapshotRequest> snapshotWanted() {
        return snapshots == null || !requests.obstacle().isEmpty() ? Optional.empty() : snapshots.wanted();
    }

    private State updateGates() throws IOException {
        if (log.isAbsent() && (sampling.withCollections() || requests.needGates())) {
            try {
                log.add();
            } catch (IOException e) {
                // Sampling continues without collection details.
                freezes.giveUp(e);
            }
        }
        // The gates come after the log, so that a marker is in the log by the time that it reaches them.
        SnapshotRequest snapshot = snapshotWanted().orElse(null);
        if (snapshot != null) {
            snapshot.tend(gates, !requests.needGates());
        }
        freezes.updateGates(
                (!log.isAbsent() && requests.needGates()) || snapshotWanted().isPresent());
        if (freezes.isAtGate()) {
            return State.AT_GATE;
        }
        return gates.isAbsent() ? State.UNGATED : State.GATED;
    }

    /** Like the other states' work, it returns for how many nanoseconds the loop may rest. */
    private long whileRunning(long longestRest) throws IOException {
        MemoryWatcher sampled = vmSafepoints.isBuffering() ? null : memory;
        Optional<HeapSample> sample = sampled == null ? Optional.empty() : sampled.sampleIfDue();
        long begunBefore = vmSafepoints.begun();
        boolean read = log.readSome();
        // A sample from after a pause must not come before the frames of that pause.
        if (sampled != null && vmSafepoints.begun() == begunBefore) {
            sample.ifPresent(sampled::send);
        }
        if (memory != null
                && gates.isArmed()
                && (requests.wantFreezeAtOnce() || snapshotWanted().isPresent())) {
            vmSafepointRequest.ask(logOutputs.jcmd());
        }
        if (read) {
            return 0;
        }
        return sampled == null ? longestRest : Math.min(longestRest, sampled.nanosUntilDue());
    }

    /** Tells whether it has let the JVM go. */
    private boolean takeSnapshot(SnapshotRequest snapshot, MemoryWatcher sampled) throws IOException {
        // Before a collection that stops the world, eden is full of garbage, and the pause would add to the freeze.
        boolean suits = gates.marker()
                .filter(marker -> marker.beginsVmSafepoint() && (!marker.collects() || sampled.isConcurrent()))
                .isPresent();
        boolean ownsGates = !requests.needGates();
        return suits
                && requests.state() != RunState.PAUSED
                && snapshot.take(freezes.waitingSinceNanos(), ownsGates ? freezes::open : () -> {}, sampled::frameOf)
                && ownsGates;
    }

    private long atGate(BooleanSupplier wanted) throws IOException {
        SnapshotRequest snapshot = snapshotWanted().orElse(null);
        if (snapshot != null && takeSnapshot(snapshot, requireNonNull(memory))) {
            return 0;
        }
        log.readAll(wanted);
        if (freezes.passIfAllowed()) {
            return 0;
        }
        return requests.state() == RunState.PAUSED ? IDLE_NANOS : GATED_NANOS;
    }

    private long afterEnd(BooleanSupplier wanted) throws IOException {
        log.readAll(wanted);
        if (log.hasLines()) {
            describe();
        }
        return 0;
    }

    private void whileLogIsSettled() {
        if (jvm.gc != Gc.UNKNOWN) {
            describe();
        }
        if (memory != null && !vmSafepoints.isBuffering()) {
            // A concurrent cycle ends outside any VM safepoint, and the next one may be hours away.
            vmSafepoints.flush();
        }
    }

    /** A concurrent cycle names its cause before its first pause, and its pictures do not come from the log. */
    private boolean needsLinesBeforeFirstMarker() {
        return (memory != null && memory.isConcurrent()) || jvm.gc == Gc.UNKNOWN || !emitter.hasBegun();
    }

    private List<String> eventsOf(Gc gc) {
        return memory == null
                ? gc.events()
                : Stream.concat(Stream.of(MemoryWatcher.SAMPLE, MemoryWatcher.BEFORE_COLLECTION), gc.events().stream())
                        .toList();
    }

    private void checkAsynchronous() {
        if (requests.obstacle().isEmpty() && process.hasAsyncLogThread()) {
            requests.obstruct(PauseObstacle.ASYNCHRONOUS.text);
        }
    }

    private void describe() {
        if (!emitter.hasBegun()) {
            frames.begin(frames.pictures().expected(jvm.gc == Gc.G1 || counters.hasRegions()));
        }
    }

    /** Takes the time of freezes out of what the log and the memory yield, and notes what decides the next freeze. */
    private final class Output extends ForwardingSink {
        Output() {
            super(sink);
        }

        @Override
        public void begin(Run run) {
            checkAsynchronous();
            requests.begun();
            Run known = run.withFact("Process", Long.toString(process.pid()));
            super.begin(requests.obstacle().isEmpty() ? known : known.withFact("Watching only", requests.obstacle()));
        }

        @Override
        public void report(Report report) {
            if (memory != null) {
                memory.note(report);
            }
            super.report(freezes.withoutFrozenTime(report));
        }

        @Override
        public void frame(Frame logged) {
            Frame frame = freezes.withoutFrozenTime(logged);
            if (frame.readings().pauseMicros() != Readings.UNKNOWN) {
                vmSafepoints.notePause(frame.safepoint().event());
            } else if (frame.readings().name().equals(MemoryWatcher.SAMPLE)) {
                requests.sampled(frame.safepoint().event());
            }
            if (memory != null) {
                memory.note(frame);
            }
            // The resident size is the current one, so it does not apply to a pause that is read late.
            boolean isRecent = uptimeMicros() - logged.safepoint().timeMicros() < RECENT_MICROS;
            super.frame(isRecent ? frame.with(frame.readings().withResident(process.residentBytes())) : frame);
        }
    }
}
