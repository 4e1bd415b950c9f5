package org.heapspy.hotspot.live;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.heapspy.model.Report;
import org.heapspy.source.ClassCounter;
import org.heapspy.source.Control;
import org.heapspy.source.HeapCopier;
import org.heapspy.source.HeapDumper;
import org.heapspy.source.HeapWalker;
import org.heapspy.source.RunState;
import org.heapspy.source.Sink;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.source.Suspension;
import org.heapspy.source.Threads;
import org.heapspy.source.Warning;
import org.heapspy.storage.TemporaryFolderException;
import org.jspecify.annotations.Nullable;

/** A stock HotSpot JVM as a live source. However it ends, the JVM is left running, with nothing of ours in it. */
public final class JvmSource implements Source {
    static final String FORMAT = "jvm";

    private static final Duration LEAVING = Jcmd.USUAL.multipliedBy(3);

    private final JvmConnector connector;
    private final Sampling sampling;
    private final PauseRequests requests;
    private final ClassHistogram histogram = new ClassHistogram(this::watchdog);
    private final JcmdHeapDumper dump = new JcmdHeapDumper(this::watchdog);
    private final CountDownLatch left = new CountDownLatch(1);
    private volatile @Nullable Thread runner;
    private volatile @Nullable JvmSetup setup;
    private volatile @Nullable JvmWatcher running;
    private volatile boolean closed;

    public JvmSource(long pid, Sampling sampling, boolean pauseAtStart) {
        this(
                new AttachConnector(pid),
                sampling,
                pauseAtStart ? PauseRequests.Goal.FREEZE_AT_ONCE : PauseRequests.Goal.RUN);
    }

    private JvmSource(JvmConnector connector, Sampling sampling, PauseRequests.Goal atStart) {
        this.connector = connector;
        this.sampling = sampling;
        requests = new PauseRequests(atStart);
    }

    /** Launches the command or, if that has been done, attaches to its JVM again. */
    public static JvmSource of(JavaCommand command, Sampling sampling, boolean pauseAtStart) {
        return command.process()
                .map(process -> new JvmSource(process.pid(), sampling, pauseAtStart))
                .orElseGet(() -> new JvmSource(
                        command,
                        sampling,
                        pauseAtStart ? PauseRequests.Goal.FREEZE_AT_COLLECTION : PauseRequests.Goal.RUN));
    }

    @Override
    public Optional<HeapWalker> heapWalker() {
        return Optional.ofNullable(running).flatMap(JvmWatcher::heapWalker);
    }

    @Override
    public Optional<HeapCopier> heapCopier() {
        return Optional.ofNullable(running).flatMap(JvmWatcher::heapCopier);
    }

    @Override
    public Optional<Control> control() {
        return Optional.of(requests);
    }

    @Override
    public Optional<ClassCounter> classCounter() {
        return Optional.of(histogram);
    }

    @Override
    public Optional<HeapDumper> heapDumper() {
        return Optional.of(dump);
    }

    @Override
    public void run(Sink sink) throws SourceException {
        runner = Thread.currentThread();
        Thread exitHook = Threads.named("exit").newThread(this::close);
        if (!Threads.tryOnExit(exitHook)) {
            // Nobody would let go of the JVM.
            closed = true;
        }
        var output = new JvmSink(sink);
        try {
            if (!closed) {
                connectAndWatch(output);
            }
        } catch (IOException e) {
            throw new SourceException(
                    (output.hasBegun() ? "Cannot go on watching " : "Cannot attach to ")
                            + connector.title()
                            + (e instanceof TemporaryFolderException
                                    ? ". " + e.getMessage()
                                    : ": " + e.getMessage() + "."),
                    e);
        } finally {
            requests.ended();
            left.countDown();
            Threads.cancelOnExit(exitHook);
        }
        requests.announceTo(output);
    }

    @Override
    public void close() {
        closed = true;
        if (runner != null && !Thread.currentThread().equals(runner)) {
            Threads.await(left, LEAVING);
        }
    }

    Optional<Watchdog> watchdog() {
        return Optional.ofNullable(setup).flatMap(JvmSetup::watchdog);
    }

    private void connectAndWatch(JvmSink output) throws IOException, SourceException {
        var logOutputs = new LogOutputs(connector.find());
        var gates = new GateController(logOutputs);
        var release = new Release(gates);
        Suspension.add(release);
        try (var found = new JvmSetup(requests, sampling, () -> !closed, output::warning)) {
            setup = found;
            JvmConnector.Connected connected = connector.connect(logOutputs, gates, found);
            release.target = connected.process();
            try (var watcher = new JvmWatcher(found, connected, logOutputs, gates, output)) {
                running = watcher;
                // The first turn can take a second, and the window offers a dump before it ends.
                dump.use(requests.needGates() ? null : logOutputs.jcmd());
                watcher.watch(() -> !closed, () -> {
                    boolean answers = requests.state() == RunState.RUNNING;
                    histogram.tend(logOutputs.jcmd(), answers, output);
                    dump.use(answers ? logOutputs.jcmd() : null);
                });
            } finally {
                if (output.hasBegun()) {
                    output.report(new Report.Status(
                            connected.process().isAlive()
                                    ? Report.ProgramState.LEFT_RUNNING
                                    : Report.ProgramState.ENDED));
                }
            }
            if (!output.hasBegun() && !closed) {
                throw new SourceException(
                        connector.title() + " ended before it logged anything, so its JVM probably failed to start.");
            }
        } finally {
            leave(output, gates);
            Suspension.remove(release);
        }
    }

    private static void leave(Sink output, GateController gates) {
        try {
            gates.leave();
        } catch (IOException e) {
            output.warning(Warning.of(Warning.Kind.JVM_LOG_OUTPUTS_LEFT, String.valueOf(e.getMessage())));
        }
    }

    private static final class Release implements Suspension.Listener {
        private final GateController gates;
        private volatile @Nullable JvmProcess target;

        Release(GateController gates) {
            this.gates = gates;
        }

        @Override
        public void suspending() {
            JvmProcess watched = target;
            try {
                // A terminal stops and continues the JVM that we launched along with us.
                if (watched == null || !(watched.isOurChild() && watched.isStopped())) {
                    gates.suspend();
                }
            } catch (IOException ignored) {
                // The pipes are closed even then.
            }
        }

        @Override
        public void continued() {
            gates.unsuspend();
        }
    }
}
