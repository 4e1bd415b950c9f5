package org.heapspy.cli;

import static java.util.Objects.requireNonNull;

import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.source.ForwardingSink;
import org.heapspy.source.Sink;
import org.heapspy.text.Printable;
import org.jspecify.annotations.Nullable;

/** Prints each safepoint to standard error, after forwarding it. */
final class VerboseSink extends ForwardingSink {
    private final Terminal terminal;
    private @Nullable Run run;

    VerboseSink(Terminal terminal, Sink next) {
        super(next);
        this.terminal = terminal;
    }

    @Override
    public void begin(Run described) {
        run = described;
        super.begin(described);
    }

    @Override
    public void frame(Frame frame) {
        super.frame(frame);
        terminal.remark("#" + frame.safepoint().index() + " "
                + Printable.line(requireNonNull(run).nameOf(frame)));
    }
}
