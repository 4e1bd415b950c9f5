package org.heapspy.hotspot.live;

import java.util.ArrayList;
import java.util.List;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.source.ForwardingSink;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;

/** Keeps the warnings about a JVM until its run has been described, since a sink takes none before that. */
final class JvmSink extends ForwardingSink {
    private final List<Warning> earlyWarnings = new ArrayList<>();
    private boolean begun;

    JvmSink(Sink next) {
        super(next);
    }

    boolean hasBegun() {
        return begun;
    }

    @Override
    public void begin(Run run) {
        begun = true;
        super.begin(run);
        report(new Report.Status(Report.ProgramState.RUNNING));
        earlyWarnings.forEach(super::warning);
    }

    @Override
    public void warning(Warning warning) {
        if (begun) {
            super.warning(warning);
        } else {
            earlyWarnings.add(warning);
        }
    }
}
