package org.heapspy.session;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.heapspy.file.GrowthWatch;
import org.heapspy.file.LogFollower;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.Vm;
import org.heapspy.open.Simulation;
import org.heapspy.open.SourceSpec;
import org.heapspy.recording.Recording;
import org.heapspy.run.AnalysedRun;
import org.heapspy.source.HeapCopier;
import org.heapspy.source.HeapDumper;
import org.heapspy.source.HeapWalker;
import org.heapspy.source.RunState;
import org.heapspy.source.Sink;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.source.Threads;
import org.heapspy.source.Warning;
import org.heapspy.storage.FileErrors;
import org.heapspy.timeline.Breakpoint;
import org.heapspy.timeline.BreakpointStepper;
import org.heapspy.timeline.BreakpointWatch;
import org.heapspy.timeline.Search;
import org.heapspy.timeline.Timeline;
import org.jspecify.annotations.Nullable;

/** Runs a source on its own thread into an analysed run. Any thread may ask for its state. */
public final class SourceReader implements Sink {
    private final SourceSpec spec;
    private final Source source;
    private final Session.Options options;
    private final GrowthWatch growth = new GrowthWatch();
    private final @Nullable LogFollower follower;
    private final @Nullable BreakpointStepper control;
    private final BreakpointWatch breakpoints;
    private final Recorder recorder = new Recorder();
    private final AnalysedRun run;
    private final @Nullable Path recording;
    private volatile @Nullable LoadedFrame newest;
    private volatile long pausedNanos;
    private volatile @Nullable String failure;
    private volatile RunState delivered = RunState.CONNECTING;
    private volatile double progress;
    private volatile boolean refused;
    private volatile boolean left;
    private volatile boolean serverGone;
    private volatile boolean hasEnd;
    private volatile boolean ended;
    private volatile boolean discarded;

    SourceReader(SourceSpec spec, Session.Options options) {
        this(spec, options, null);
    }

    /** With a follower, the source is a log that has grown. */
    SourceReader(SourceSpec spec, Session.Options options, @Nullable LogFollower follower) {
        this.follower = follower;
        this.spec = spec;
        this.options = options;
        recording = spec instanceof SourceSpec.Launched launched
                        && launched.command().process().isEmpty()
                ? launched.recording()
                : null;
        Timeline.Budget budget = Timeline.Budget.ofBytes(options.diskBudget());
        run = spec instanceof SourceSpec.File && follower == null
                ? AnalysedRun.kept(budget, recorder, AnalysedRun.Part.LOG, AnalysedRun.Part.FINDINGS)
                : AnalysedRun.kept(budget, recorder, AnalysedRun.Part.LOG);
        if (spec instanceof SourceSpec.File file) {
            source = follower == null ? file.openWatched(growth) : file.openFollowed(follower);
        } else {
            source = spec.openForWindow(options.pauseAtStart());
        }
        control = source.control().map(BreakpointStepper::new).orElse(null);
        breakpoints = new BreakpointWatch(control, isOpenEnded());
    }

    public AnalysedRun run() {
        return run;
    }

    /** Why the source ended, if it failed. */
    public @Nullable String failure() {
        return failure;
    }

    public double progress() {
        return progress;
    }

    public Recorder recorder() {
        return recorder;
    }

    /** Why a live source can only be watched, or empty. */
    public String obstacle() {
        return control == null ? "" : control.obstacle();
    }

    public boolean countsClasses() {
        return source.classCounter().isPresent();
    }

    public void countClasses(boolean liveOnly) {
        source.classCounter().ifPresent(counter -> counter.count(liveOnly));
    }

    /** Whether it is a server that can list its objects. */
    public boolean listsObjects() {
        return spec instanceof SourceSpec.Server
                && run.hasBegun()
                && run.run().traits().has(RunTraits.Feature.LISTS_OBJECTS);
    }

    void askForObjects(boolean wanted) {
        source.askForObjects(wanted);
    }

    /** Present while a JVM runs. */
    public Optional<HeapDumper> heapDumper() {
        return source.heapDumper().filter(dumper -> state() == RunState.RUNNING);
    }

    /** Present while a JVM's objects can be copied, whether it runs or is frozen. */
    public Optional<HeapCopier> heapCopier() {
        return source.heapCopier()
                .filter(copier -> control().isPresent()
                        && obstacle().isEmpty()
                        && run.run().traits().vm().collector() != Vm.Collector.Z);
    }

    public boolean isLive() {
        return control != null;
    }

    /** Whether it is reading a file that has an end, unlike a pipe or a followed log. */
    boolean isReadingToEnd() {
        return hasEnd && !ended;
    }

    /** Whether it goes on for as long as a program writes, with no VM to steer. */
    boolean isOpenEnded() {
        return spec instanceof SourceSpec.StandardInput || follower != null;
    }

    /** Whether it is a log that was taken for a finished one, and has been written to since. */
    boolean hasGrown() {
        return run.hasBegun() && growth.hasGrown();
    }

    /** When the log was last written. Present while it is followed, from when its end is first reached. */
    Optional<Instant> followedLogWritten() {
        return Optional.ofNullable(follower).filter(following -> !ended).flatMap(LogFollower::lastWritten);
    }

    /** Whether its server has ended the run and stopped listening, before the user left it. */
    public boolean hasServerGone() {
        return serverGone;
    }

    /** Whether it failed because nothing listens at the server's address. */
    public boolean wasRefused() {
        return refused;
    }

    /** Present while a simulation of ours runs. */
    public Optional<Simulation> simulation() {
        return ended ? Optional.empty() : Simulation.of(source);
    }

    /** For a file, running means being read. */
    public RunState state() {
        if (ended) {
            return RunState.ENDED;
        } else if (control == null || !run.hasBegun()) {
            return run.hasBegun() ? RunState.RUNNING : RunState.CONNECTING;
        }
        RunState state = control.state();
        // Report the pause only once its frame has arrived.
        return state == RunState.PAUSED && delivered != RunState.PAUSED ? RunState.PAUSING : state;
    }

    /** Present while there is a VM to steer. */
    public Optional<BreakpointStepper> control() {
        return state() == RunState.ENDED || !run.hasBegun() ? Optional.empty() : Optional.ofNullable(control);
    }

    /** Leaves the source, and keeps what has arrived. It waits until the VM is running, so it is not for the Swing thread. */
    public void stop() {
        if (follower != null && !discarded && followedLogWritten().isPresent()) {
            // The log then ends as a finished one does, with its last collections and its warnings.
            follower.stop();
            return;
        }
        if (!ended && !isLive() && !discarded && run.hasBegun()) {
            warning(Warning.of(Warning.Kind.READING_INTERRUPTED));
        }
        leave();
    }

    void start() {
        Threads.start("source", () -> {
            read();
            awaitServersEnd();
        });
    }

    void discard() {
        discarded = true;
        stop();
        recorder.stop();
        run.close();
    }

    void playAt(double safepointsPerSecond) {
        source.playAt(safepointsPerSecond);
    }

    @Nullable
    LoadedFrame newest() {
        return newest;
    }

    Optional<HeapWalker> heapWalker() {
        return source.heapWalker();
    }

    /** Since the source last said that it had paused. */
    Duration timePaused() {
        return Duration.ofNanos(System.nanoTime() - pausedNanos);
    }

    /** If hits do not stop the VM, it runs freely instead of being stepped. */
    void arm(List<Breakpoint> armed, boolean stops) {
        breakpoints.arm(armed, stops);
        control().ifPresent(vm -> vm.arm(stops ? armed : List.of()));
    }

    Search.@Nullable Hit takeHit() {
        return breakpoints.takeHit();
    }

    @Override
    public void begin(Run described) {
        run.begin(described);
        if (control != null && listsObjects()) {
            control.stepThroughout(!options.pauseAtStart());
        }
        if (recording != null) {
            try {
                recorder.start(recording, run);
            } catch (IOException e) {
                warning(Warning.of(
                        Warning.Kind.RECORDING_NOT_STARTED, String.valueOf(recording), FileErrors.reason(e)));
            }
        }
        if (options.count() == 0) {
            leave();
        }
    }

    @Override
    public void frame(Frame arrived) {
        run.frame(arrived);
        // Take the run's version of the frame, in which the verifier has given the objects their identities.
        Frame frame = arrived.objects() instanceof RuntimeHeap ? run.lastFrame().orElseThrow() : arrived;
        if (control != null
                && spec instanceof SourceSpec.Server
                && run.reports().defects().stream()
                        .anyMatch(defect ->
                                defect.safepoint() == arrived.safepoint().index())) {
            control.pause();
        }
        int position = run.timeline().span().to() - 1;
        LoadedFrame before = newest;
        newest = new LoadedFrame(position, frame, before == null ? null : before.frame());
        breakpoints.check(position, frame);
        if (position + 1 >= options.count()) {
            leave();
        }
    }

    @Override
    public void warning(Warning warning) {
        run.warning(warning);
    }

    @Override
    public void report(Report report) {
        run.report(report);
        // A condition on a collection can be evaluated only now, after the collection's last frame.
        LoadedFrame last = newest;
        if (report instanceof GcCollection collection
                && last != null
                && collection.lastSafepoint() == last.frame().safepoint().index()) {
            breakpoints.check(last.position(), last.frame());
        }
    }

    @Override
    public void stateChanged(RunState state) {
        pausedNanos = System.nanoTime();
        delivered = state;
        if (state == RunState.PAUSED && control != null) {
            control.paused();
        }
    }

    @Override
    public void progress(double share) {
        progress = share;
    }

    private void awaitServersEnd() {
        while (spec instanceof SourceSpec.Server && run.hasBegun() && !left && !serverGone) {
            serverGone = source.hasGone();
            LockSupport.parkNanos(serverGone ? 0 : 200_000_000);
        }
    }

    private void leave() {
        left = true;
        source.close();
    }

    private void read() {
        hasEnd = spec instanceof SourceSpec.File file
                && follower == null
                && (Files.isRegularFile(file.path()) || Files.isDirectory(file.path()));
        try {
            Optional<Recording> indexed =
                    spec instanceof SourceSpec.File file && follower == null && options.count() == Long.MAX_VALUE
                            ? Recording.open(file.path())
                            : Optional.empty();
            if (indexed.isPresent()) {
                openInPlace(indexed.get());
            } else {
                source.run(this);
                run.conclude();
            }
        } catch (SourceException e) {
            refused = e.getCause() instanceof ConnectException;
            fail(String.valueOf(e.getMessage()));
        } catch (UncheckedIOException e) {
            fail("The run cannot be kept. " + requireNonNull(e.getCause()).getMessage());
        } catch (OutOfMemoryError e) {
            fail(String.valueOf(SourceException.outOfMemory(spec.title(), e).getMessage()));
        } catch (RuntimeException e) {
            warning(Warning.of(Warning.Kind.UNEXPECTED_ERROR));
            throw e;
        } finally {
            recorder.stop();
            ended = true;
            if (discarded) {
                discard();
            }
        }
    }

    private void fail(String message) {
        warning(Warning.of(Warning.Kind.SOURCE_FAILED, message));
        failure = message;
    }

    private void openInPlace(Recording indexed) {
        run.beginInPlace(indexed);
        boolean sound = discarded || run.timeline().readSummaries(this::progress);
        if (!discarded && !(indexed.readReports(this::report) && sound)) {
            warning(Warning.of(Warning.Kind.RECORDING_PARTS_DAMAGED));
        }
    }
}
