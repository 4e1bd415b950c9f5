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
import org.heapspy.source.Threads;
import org.heapspy.source.Warning;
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
                    (vigil.hasBegun() ? "Cannot go on watching " : "Cannot attach to ") + arrival.title() + ": "
                            + e.getMessage() + ".",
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
        Target target = arrival.find();
        var workplace = new Workplace(target);
        var gates = new Gatekeeper(workplace);
        try (var tail = new Tail(workplace.logFolder(), vigil::line)) {
            Target connected = arrival.connect(workplace, tail, gates, vigil.jvm, wishes);
            target = connected;
            Jcmd jcmd = workplace.jcmd(connected.pid());
            vigil.keep(
                    connected,
                    tail,
                    gates,
                    () -> histogram.tend(jcmd, wishes.state() == RunState.RUNNING, vigil),
                    () -> !closed);
            conclude(vigil, connected, tail);
        } finally {
            leave(vigil, gates, target);
        }
    }

    private void conclude(Vigil vigil, Target target, Tail tail) {
        if (vigil.hasBegun()) {
            vigil.report(
                    new Report.Fact(Run.STATUS, target.process().isAlive() ? "running when heapspy left it" : "ended"));
            if (tail.wasOverrun()) {
                vigil.warning(new Warning(
                        Warning.Kind.DROPPED_BY_VM,
                        "The JVM logged faster than heapspy could read, so some collections may be missing."));
            }
        }
    }

    private void leave(Vigil vigil, Gatekeeper gates, @Nullable Target target) {
        try {
            gates.leave(target == null ? null : target.process());
        } catch (IOException e) {
            if (vigil.hasBegun()) {
                vigil.warning(new Warning(
                        Warning.Kind.LOG_OUTPUTS_LEFT,
                        "The JVM runs on, but may still have heapspy's log outputs: " + e.getMessage() + "."));
            }
        }
    }
}
