package org.heapspy.session;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.Property;
import org.heapspy.open.Simulation;
import org.heapspy.open.SourceSpec;
import org.heapspy.source.RunState;
import org.heapspy.source.Threads;
import org.heapspy.source.Warning;

/** The state of the source, and the few requests that views make of it. */
public final class SourceState {
    private final SourceSpec spec;
    private final SourceReader reader;
    private final Property<Boolean> asksForObjects = new Property<>(true);

    SourceState(SourceSpec spec, SourceReader reader) {
        this.spec = spec;
        this.reader = reader;
    }

    public SourceSpec spec() {
        return spec;
    }

    public RunState state() {
        return Inputs.read(reader::state);
    }

    public long secondsPaused() {
        return Inputs.read(
                () -> state() == RunState.PAUSED ? reader.timePaused().toSeconds() : 0);
    }

    public boolean hasServerGone() {
        return Inputs.read(reader::hasServerGone);
    }

    public boolean isLive() {
        return reader.isLive();
    }

    public boolean isReadingFile() {
        return !isLive() && state() != RunState.ENDED;
    }

    /** How long ago the log was last written, in whole minutes. Present while it is followed. */
    public Optional<Long> minutesSinceLogWritten() {
        return Inputs.read(() -> reader.followedLogWritten()
                .map(written -> Duration.between(written, Instant.now()).toMinutes()));
    }

    /** Whether there is a VM to send requests to. */
    public boolean isConnected() {
        return Inputs.read(() -> reader.control().isPresent());
    }

    /** Why a live source can only be watched, or empty. */
    public String obstacle() {
        return Inputs.read(reader::obstacle);
    }

    public double progress() {
        return Inputs.read(reader::progress);
    }

    public List<Warning> warnings() {
        return Inputs.read(() -> List.copyOf(reader.run().warnings()));
    }

    /** The file and its size, while recording. */
    public Optional<String> recordingStatus() {
        return Inputs.read(reader.recorder()::status);
    }

    /** Present while a simulation of ours runs. */
    public Optional<Simulation> simulation() {
        return state() == RunState.ENDED ? Optional.empty() : reader.simulation();
    }

    public boolean countsClasses() {
        return reader.countsClasses();
    }

    public void countClasses(boolean liveOnly) {
        reader.countClasses(liveOnly);
    }

    public boolean canListObjects() {
        return isConnected() && reader.listsObjects();
    }

    public boolean asksForObjects() {
        return asksForObjects.get();
    }

    public void askForObjects(boolean wanted) {
        asksForObjects.set(wanted);
        reader.askForObjects(wanted);
    }

    /** Leaves the source, and keeps what has arrived. */
    public void disconnect() {
        Threads.start("disconnecting", reader::stop);
    }
}
