package org.heapspy.sim.collector;

import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.heapspy.model.GcCollection;

/**
 * Receives a collector's actions. Each call with a caption may be a safepoint, and the caption says what has just
 * happened.
 */
public interface Observer {

    /** What a collector can do to an object. */
    enum Work {
        /** Reads the whole object, to follow its references. */
        TRACE,
        /** Traces it in parallel with another worker, which adds nothing to the pause. */
        TRACE_IN_PARALLEL,
        MOVE,
        /** Reads only the object's header. */
        VISIT
    }

    void collectionStarts(GcCollection.Scope scope, String caption);

    /** Says which line of the pseudocode the next safepoint is at. */
    void at(CodePoint point);

    /** Updates the reachability walk. Call it before the collector leaves references temporarily inconsistent. */
    void findLive();

    /** The collector has changed what is reachable, as it does for a finalizer. */
    void reachabilityChanged();

    /** A barrier has acted on the program's access. {@code sentence} is evaluated only if needed. */
    void barrier(CodePoint point, Supplier<String> sentence);

    /** Highlights the addresses that the next caption mentions. */
    void pointOut(int... addresses);

    void promoted(long bytes);

    void failed(GcCollection.Failure failure);

    void count(Work work, int object);

    /** The collector has finished with one object. {@code caption} is evaluated only if needed. */
    void step(Supplier<String> caption);

    /** The collector considers its trace complete. The run ends here if {@code missed} is true for any live object. */
    void traceEnds(IntPredicate missed);

    void phaseEnds(SimEvent phase, String caption);

    /** A pause has ended in the middle of a collection, and the program is about to continue. */
    void incrementEnds(Supplier<String> caption);

    void collectionEnds(String caption);
}
