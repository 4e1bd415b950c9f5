package org.heapspy.source;

import org.heapspy.model.Frame;
import org.heapspy.model.Report;
import org.heapspy.model.Run;

/** Passes everything on to another sink. Subclasses change what they need to. */
public class ForwardingSink implements Sink {
    private final Sink next;

    public ForwardingSink(Sink next) {
        this.next = next;
    }

    @Override
    public void begin(Run run) {
        next.begin(run);
    }

    @Override
    public void frame(Frame frame) {
        next.frame(frame);
    }

    @Override
    public void warning(Warning warning) {
        next.warning(warning);
    }

    @Override
    public void stateChanged(RunState state) {
        next.stateChanged(state);
    }

    @Override
    public void progress(double share) {
        next.progress(share);
    }

    @Override
    public void report(Report report) {
        next.report(report);
    }
}
