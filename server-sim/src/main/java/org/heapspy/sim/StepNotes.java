package org.heapspy.sim;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.heapspy.model.TeachingAids;
import org.heapspy.sim.collector.CodePoint;

/** What the picture of the next safepoint is to point out, beyond the state of the heap. */
final class StepNotes {
    final List<TeachingAids.Write> writes = new ArrayList<>();
    final List<Integer> addresses = new ArrayList<>();

    /** What the barriers have done about the program's latest access. */
    final Set<String> barriers = new LinkedHashSet<>();

    CodePoint point = CodePoint.PROGRAM;

    /** It keeps the line of code, since a collector may take several steps at one. */
    void clear() {
        writes.clear();
        addresses.clear();
        barriers.clear();
    }
}
