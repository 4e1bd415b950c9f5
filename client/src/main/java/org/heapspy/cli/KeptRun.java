package org.heapspy.cli;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.heapspy.model.Frame;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.heapspy.timeline.Reports;
import org.heapspy.timeline.Timeline;
import org.jspecify.annotations.Nullable;

/** Keeps all that a source gives, for a command that needs the whole run. */
final class KeptRun implements Sink {
    final Reports reports = new Reports();
    final List<Warning> warnings = new ArrayList<>();
    private final int mostFrames;
    private @Nullable Timeline timeline;

    KeptRun(int mostFrames) {
        this.mostFrames = mostFrames;
    }

    /** Empty until the source has described its heap. */
    Optional<Timeline> timeline() {
        return Optional.ofNullable(timeline);
    }

    @Override
    public void begin(Run run) {
        timeline = new Timeline(run, Long.MAX_VALUE, mostFrames);
    }

    @Override
    public void frame(Frame frame) {
        SourceRunner.write(() -> requireNonNull(timeline).append(frame));
    }

    @Override
    public void report(Report report) {
        if (!requireNonNull(timeline).add(report) && !(report instanceof Report.Entry)) {
            reports.add(report);
        }
    }

    @Override
    public void warning(Warning warning) {
        warnings.add(warning);
    }
}
