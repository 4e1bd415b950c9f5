package org.heapspy.analysis.findings;

import java.util.stream.Stream;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Stall;

/** One diagnosis of one process. A rule receives events in order, and its memory use must not grow with the run. */
interface Rule {
    default void add(GcCollection collection) {}

    /** {@code safepoint} is the last safepoint before the stall. */
    default void add(Stall stall, long safepoint) {}

    default void add(AllocationFailure failure) {}

    /** May be called at any time, so it must not change the rule's state. */
    Stream<Finding> judge();
}
