package org.heapspy.sim.collector;

import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.heapspy.model.GcCollection;

/** Hears what a collector does. Each call with a caption may be a safepoint, and the caption says what has just happened. */
public interface Observer {

    /** What a collector can do to an object. */
    enum Work {
        /** Reads all of it, to follow its references. */
        TRACE,
        /** Traces it while another worker is busy too, so that the pause grows no longer. */
        TRACE_IN_PARALLEL,
        MOVE,
        /** Passes over it, and touches only the header. */
        VISIT
    }

    void collectionStarts(GcCollection.Scope scope, String caption);

    /** Says which line of the pseudocode the next safepoint is at. */
    void at(CodePoint point);

    /** Brings the independent walk up to date, before the collector puts references in disorder. */
    void findLive();

    /** The collector has changed what is reachable, as it does for a finalizer. */
    void reachabilityChanged();

    /** A barrier has done something about the program's access. The sentence is made only if it is wanted. */
    void barrier(CodePoint point, Supplier<String> sentence);

    /** The next caption names these addresses, so the picture is to show them. */
    void pointOut(int... addresses);

    void promoted(long bytes);

    void failed(GcCollection.Failure failure);

    void count(Work work, int object);

    /** The collector is done with one object. The caption is made only if it is wanted. */
    void step(Supplier<String> caption);

    /** Says that the trace has reached every live object. If one is among those that it has {@code missed}, the run ends here. */
    void traceEnds(IntPredicate missed);

    void phaseEnds(SimEvent phase, String caption);

    /** The program is about to run on in the middle of a collection, so a pause is over. */
    void incrementEnds(Supplier<String> caption);

    void collectionEnds(String caption);
}
