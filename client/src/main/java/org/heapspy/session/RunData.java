package org.heapspy.session;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.observe.Inputs;
import org.heapspy.source.RunState;
import org.heapspy.text.RunFacts;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.LogEntries;
import org.heapspy.timeline.Reports;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.Span;
import org.heapspy.timeline.Timeline;

/** What the source has delivered so far. Only {@link #span} may be called before it has described its heap. */
public final class RunData {
    private final SourceReader reader;

    RunData(SourceReader reader) {
        this.reader = reader;
    }

    /** For work on other threads. What is read from it is no input of an update. */
    public Timeline timeline() {
        return requireNonNull(reader.timeline());
    }

    public Run run() {
        return timeline().run();
    }

    /** The positions that are kept. */
    public Span span() {
        return Inputs.read(
                () -> reader.timeline() == null ? new Span(0, 0) : timeline().span());
    }

    public RunIndex index() {
        return Inputs.read(timeline()::index);
    }

    public boolean hasCollections() {
        return Inputs.read(() -> index().collectionTable().span().size() > 0);
    }

    public boolean hasStalls() {
        return Inputs.read(() -> index().stallTable().span().size() > 0);
    }

    public FrameIndex frameIndex() {
        return Inputs.read(() -> timeline().index().frames());
    }

    /** Whether there is more than one safepoint, or may come to be. */
    public boolean spansTime() {
        return Inputs.read(() -> reader.isLive() || reader.isOpenEnded() || span().size() > 1);
    }

    public boolean isSnapshot() {
        return run().traits().origin() == RunTraits.Origin.SNAPSHOT;
    }

    /** Whether it is a simulation, or the recording of one. */
    public boolean isSimulated() {
        return run().traits().origin() == RunTraits.Origin.SIMULATOR;
    }

    public Map<String, String> facts() {
        return Inputs.read(() -> RunFacts.of(
                reader.reports().facts(run()),
                reader.state() == RunState.PAUSED ? null : reader.reports().programState()));
    }

    /** Whether the watched program is known to have ended. */
    public boolean hasProgramEnded() {
        return Inputs.read(() -> reader.reports().programState() == Report.ProgramState.ENDED);
    }

    /** The log only grows, so its size stands for it as an input. */
    public LogEntries log() {
        LogEntries log = reader.reports().log();
        Inputs.read(log::size);
        return log;
    }

    /** For work on other threads. */
    public Reports reports() {
        return reader.reports();
    }

    public List<Report.Classes> classes() {
        return Inputs.read(reader.reports()::classes);
    }

    public Optional<Report.Methods> methods() {
        return Inputs.read(() -> Optional.ofNullable(reader.reports().methods()));
    }

    public List<Report.AllocationSite> allocationSites() {
        return Inputs.read(reader.reports()::allocationSites);
    }
}
