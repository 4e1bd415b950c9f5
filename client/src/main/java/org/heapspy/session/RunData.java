package org.heapspy.session;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.heapspy.model.Corruption;
import org.heapspy.model.Defect;
import org.heapspy.model.Frame;
import org.heapspy.model.OldObjects;
import org.heapspy.model.ProcessSample;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.observe.Inputs;
import org.heapspy.run.AnalysedRun;
import org.heapspy.source.RunState;
import org.heapspy.text.RunFacts;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.LogEntries;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.Span;
import org.heapspy.timeline.Timeline;

/** What the source has delivered so far. Only {@link #span} may be called before it has described its heap. */
public final class RunData {
    private final SourceReader reader;

    RunData(SourceReader reader) {
        this.reader = reader;
    }

    /** For work on other threads. Reads from it are not tracked as inputs of an {@code Update}. */
    public AnalysedRun analysed() {
        return reader.run();
    }

    /** For work on other threads, like {@link #analysed}. */
    public Timeline timeline() {
        return analysed().timeline();
    }

    public Run run() {
        return timeline().run();
    }

    /** The positions that are kept. */
    public Span span() {
        return Inputs.read(() -> analysed().hasBegun() ? timeline().span() : new Span(0, 0));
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

    /** Whether a finished file is still being read. */
    boolean isReadingToEnd() {
        return Inputs.read(reader::isReadingToEnd);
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
                analysed().reports().facts(run()),
                reader.state() == RunState.PAUSED ? null : analysed().reports().programState()));
    }

    /** Whether the watched program is known to have ended. */
    public boolean hasProgramEnded() {
        return Inputs.read(() -> analysed().reports().programState() == Report.ProgramState.ENDED);
    }

    /** The log only grows, so its size stands for it as an input. */
    public LogEntries log() {
        LogEntries log = analysed().reports().log();
        Inputs.read(log::size);
        return log;
    }

    public List<Report.Classes> classes() {
        return Inputs.read(analysed().reports()::classes);
    }

    public Optional<Report.Methods> methods() {
        return Inputs.read(() -> Optional.ofNullable(analysed().reports().methods()));
    }

    public List<Defect> defects() {
        return Inputs.read(analysed().reports()::defects);
    }

    public Optional<Corruption> corruptionAt(Frame frame) {
        return Inputs.read(() -> analysed().reports().corruptionAt(frame));
    }

    public List<ProcessSample> processSamples() {
        return Inputs.read(analysed().reports()::processSamples);
    }

    public List<OldObjects> oldObjects() {
        return Inputs.read(analysed().reports()::oldObjects);
    }

    public List<Report.AllocationSite> allocationSites() {
        return Inputs.read(analysed().reports()::allocationSites);
    }
}
