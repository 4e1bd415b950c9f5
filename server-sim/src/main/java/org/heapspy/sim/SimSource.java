package org.heapspy.sim;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.heapspy.connection.Address;
import org.heapspy.connection.GcspyConnection;
import org.heapspy.model.Bytes;
import org.heapspy.model.Frame;
import org.heapspy.sim.collector.SimEvent;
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
    private final SpeedLimit pace;
    private final CompletableFuture<Address> address = new CompletableFuture<>();
    private final GcspyConnection connection;
    private List<SimEvent> events = List.of();
    private volatile @Nullable Throwable crash;

    public SimSource(SimSettings settings, boolean pauseAtStart) {
        this.settings = settings;
        pace = new SpeedLimit(settings.stride());
        connection = GcspyConnection.inProcess(address::join, pauseAtStart);
    }

    @Override
    public Optional<Control> control() {
        return connection.control();
    }

    @Override
    public void playAt(double safepointsPerSecond) {
        pace.set(safepointsPerSecond);
    }

    @Override
    public void run(Sink sink) throws SourceException {
        SimServer server = start();
        address.complete(server.address());
        Threads.start("simulation", () -> simulate(server));
        events = server.events();
        var joined = new SimSink(sink, settings, events, server.queue());
        try {
            connection.run(joined);
            if (!pace.isStopped() && !Thread.currentThread().isInterrupted()) {
                joined.addRemaining();
            }
            joined.reportOpen();
        } finally {
            pace.stop();
            server.close();
        }
        if (crash instanceof OutOfMemoryError e) {
            throw SourceException.outOfMemory("The simulation", e);
        } else if (crash != null) {
            throw new SourceException("The simulation failed (" + crash + "). Please report this.", crash);
        }
    }

    @Override
    public void close() {
        pace.stop();
        connection.close();
    }

    public StepSize stride() {
        return pace.stride();
    }

    /** Changes where the safepoints fall from now on, and nothing else about the run. */
    public void stepBy(StepSize stride) {
        pace.setStride(stride);
    }

    /** For the thread that runs this source. */
    SimEvent eventOf(Frame frame) {
        return events.get(frame.safepoint().event());
    }

    private SimServer start() throws SourceException {
        try {
            return new SimServer(settings, pace);
        } catch (IOException e) {
            throw new SourceException("The simulator cannot listen on loopback (" + e.getMessage() + ").", e);
        } catch (OutOfMemoryError e) {
            throw SourceException.outOfMemory("A simulated heap of " + Bytes.text(settings.heapBytes()), e);
        }
    }

    private void simulate(SimServer server) {
        try {
            server.run();
        } catch (RuntimeException | OutOfMemoryError e) {
            crash = e;
        } finally {
            server.close();
        }
    }
}
