package org.heapspy.source;

import org.heapspy.model.Frame;
import org.heapspy.model.Report;
import org.heapspy.model.Run;

/** Receives what a source yields, in order and on one thread. */
public interface Sink {

    /** Called once, before any frame. */
    default void begin(Run run) {}

    void frame(Frame frame);

    default void warning(Warning warning) {}

    default void report(Report report) {}

    /** A live source's {@link Control#state()} has changed, and every frame before the change has been delivered. */
    default void stateChanged(RunState state) {}

    /** How much of a file has been read, from 0 to 1. */
    default void progress(double share) {}
}
