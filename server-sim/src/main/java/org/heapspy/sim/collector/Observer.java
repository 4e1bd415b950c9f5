package org.heapspy.sim.collector;

import java.util.function.Supplier;

/** Hears what a collector does. Each call may be a safepoint, and each caption says what has just happened. */
public interface Observer {
    void collectionStarts(String caption);

    /** Accounts for work on one object. Now and then this is a safepoint, and only then is the caption made. */
    void worked(String phase, int bytes, Supplier<String> caption);

    void phaseEnds(String phase, String caption);

    void collectionEnds(String caption);
}
