package org.heapspy.hotspot.live;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.source.ClassCounter;
import org.heapspy.source.Control;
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
    private final Arrival arrival;

    private final Wishes wishes;
    private final Histogram histogram = new Histogram();
    private final CountDownLatch left = new CountDownLatch(1);
    private volatile @Nullable Thread runner;
    private volatile boolean closed;

    public JvmSource(long pid, boolean pauseAtStart) {
        this(new Attaching(pid), pauseAtStart);
    }

    private JvmSource(Arrival arrival, boolean pauseAtStart) {
        this.arrival = arrival;

        wishes = new Wishes(pauseAtStart);
    }

    /** Launches the command or, if that has been done, attaches to its JVM again. */
    public static JvmSource of(JavaCommand command, boolean pauseAtStart) {
        return command.process()
                .map(process -> new JvmSource(process.pid(), pauseAtStart))
                .orElseGet(() -> new JvmSource(command, pauseAtStart));
    }

    @Override
    public Optional<Control> control() {
        return Optional.of(wishes);
    }

    @Override
    public Optional<ClassCounter> classCounter() {
        return Optional.of(histogram);
    }

    @Override
    public void run(Sink sink) throws SourceException {
        runner = Thread.currentThread();
        Thread exitHook = Threads.onExit(this::close);
        var vigil = new Vigil(sink, wishes);
        try {
            if (!closed) {
                watch(vigil);
            }
        } catch (IOException e) {
            throw new SourceException(
                    (vigil.hasBegun() ? "Cannot go on watching " : "Cannot attach to ")
                            + arrival.title()
                            + (e instanceof TemporaryFolderException
                                    ? ". " + e.getMessage()
                                    : ": " + e.getMessage() + "."),
                    e);
        } finally {
            wishes.ended();
            left.countDown();
            Threads.cancelOnExit(exitHook);
        }
        vigil.announce();
    }

    @Override
    public void close() {
        closed = true;
        if (runner != null && !Thread.currentThread().equals(runner)) {
            Threads.await(left, LEAVING);
        }
    }

    private void watch(Vigil vigil) throws IOException, SourceException {
        var workplace = new Workplace(arrival.find());
        var gates = new Gatekeeper(workplace);
        var release = new Release(gates);
        Suspension.add(release);
        try (var tail = new Tail(workplace.logFolder(), vigil::line)) {
            Target target = arrival.connect(workplace, tail, gates, vigil.jvm, wishes);
            release.target = target;
            try {
                vigil.keep(
                        target,
                        tail,
                        gates,
                        workplace,
                        () -> histogram.tend(workplace.jcmd(), wishes.state() == RunState.RUNNING, vigil),
                        () -> !closed);
            } finally {
                if (vigil.hasBegun()) {
                    vigil.report(
                            new Report.Fact(Run.STATUS, target.isAlive() ? "running when heapspy left it" : "ended"));
                }
            }
            if (!vigil.hasBegun() && !closed) {
                throw new SourceException(
                        arrival.title() + " ended before it logged anything, so its JVM probably failed to start.");
            }
        } finally {
            leave(vigil, gates);
            Suspension.remove(release);
        }
    }

    private void leave(Vigil vigil, Gatekeeper gates) {
        try {
            gates.leave();
        } catch (IOException e) {
            if (vigil.hasBegun()) {
                vigil.warning(new Warning(
                        Warning.Kind.LOG_OUTPUTS_LEFT,
                        "The JVM runs on, but may still have heapspy's log outputs: " + e.getMessage() + "."));
            }
        }
    }

    private static final class Release implements Suspension.Listener {
        private final Gatekeeper gates;
        private volatile @Nullable Target target;

        Release(Gatekeeper gates) {
            this.gates = gates;
        }

        @Override
        public void suspending() {
            Target watched = target;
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
