package org.heapspy.sim;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.heapspy.connection.Address;
import org.heapspy.connection.GcspyConnection;
import org.heapspy.model.Bytes;
import org.heapspy.source.Control;
import org.heapspy.source.Sink;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.source.Threads;
import org.jspecify.annotations.Nullable;

/** The simulator as a source: a server on a thread of this JVM, reached over loopback like any other. */
public final class SimSource implements Source {
    public static final String FORMAT = "simulator";
    private final SimSettings settings;
    private final Playback playback;
    private final CompletableFuture<Address> address = new CompletableFuture<>();
    private final GcspyConnection connection;

    private volatile @Nullable Throwable crash;
    private volatile @Nullable String fault;
    private volatile boolean closed;

    public SimSource(SimSettings settings, boolean pauseAtStart) {
        this.settings = settings;
        playback = new Playback(settings.stepSize());
        connection = GcspyConnection.inProcess(address::join, pauseAtStart && settings.scenario() == null);
    }

    /** A scenario has no run control: like a file, it is read to its end at once. */
    @Override
    public Optional<Control> control() {
        return settings.scenario() == null ? connection.control() : Optional.empty();
    }

    @Override
    public void playAt(double safepointsPerSecond) {
        if (settings.scenario() == null) {
            playback.setSpeed(safepointsPerSecond);
        }
    }

    @Override
    public void run(Sink sink) throws SourceException {
        Setup setup = Setup.load(settings);
        SimServer server = start(setup);
        address.complete(server.address());
        Threads.start("simulation", () -> simulate(server));

        var joined = new SimSink(sink, setup.settings(), server.events(), server.queue());
        try {
            connection.run(joined);
            if (!playback.isStopped() && !Thread.currentThread().isInterrupted()) {
                joined.addRemaining();
            }
            joined.reportOpen();
        } finally {
            playback.stop();
            server.close();
        }
        if (crash instanceof OutOfMemoryError e) {
            throw SourceException.outOfMemory("The simulation", e);
        } else if (crash != null) {
            throw new SourceException("The simulation failed (" + crash + "). Please report this.", crash);
        } else if (fault != null && !closed) {
            throw new SourceException(fault);
        }
    }

    @Override
    public void close() {
        closed = true;
        playback.stop();
        connection.close();
    }

    public StepSize stepSize() {
        return playback.stepSize();
    }

    /** Changes where the safepoints fall from now on, and nothing else about the run. */
    public void stepBy(StepSize stepSize) {
        playback.setStepSize(stepSize);
    }

    private SimServer start(Setup setup) throws SourceException {
        try {
            return new SimServer(setup, playback);
        } catch (IOException e) {
            throw new SourceException("The simulator cannot listen on loopback (" + e.getMessage() + ").", e);
        } catch (OutOfMemoryError e) {
            throw SourceException.outOfMemory("A simulated heap of " + Bytes.text(settings.heapBytes()), e);
        }
    }

    /** An early end is a failure for a script or a student's collector, but normal in a workload or a lesson. */
    private Optional<String> asFailure(String caption, int line) {
        Scenario scenario = settings.scenario();
        if (scenario != null) {
            return scenario.inLesson()
                    ? Optional.empty()
                    : Optional.of(scenario.name() + ", line " + line + ": " + caption);
        }
        return Optional.ofNullable(settings.collectorFile()).map(file -> file + ": " + caption);
    }

    private void simulate(SimServer server) {
        try {
            fault = server.run()
                    .flatMap(caption -> asFailure(caption, server.scriptLine()))
                    .orElse(null);
        } catch (RuntimeException | OutOfMemoryError e) {
            crash = e;
        } finally {
            server.close();
        }
    }
}
