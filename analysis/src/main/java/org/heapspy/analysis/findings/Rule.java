package org.heapspy.analysis.findings;

import java.util.stream.Stream;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Stall;

/** One diagnosis of one process. It is shown what happens in order, and keeps what it needs in a bounded size. */
interface Rule {
    default void add(GcCollection collection) {}

    /** {@code safepoint} is the last before it. */
    default void add(Stall stall, long safepoint) {}

    default void add(AllocationFailure failure) {}

    /** It may be asked at any time, and changes nothing. */
    Stream<Finding> judge();
}
