package org.heapspy.sim;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.heapspy.model.TeachingAids;
import org.heapspy.sim.collector.CodePoint;

/** What to highlight in the next safepoint's frame. */
final class StepNotes {
    final List<TeachingAids.Write> writes = new ArrayList<>();
    final List<Integer> addresses = new ArrayList<>();

    /** Sentences that describe what the barriers did during the program's latest access. */
    final Set<String> barriers = new LinkedHashSet<>();

    CodePoint point = CodePoint.PROGRAM;

    /** Keeps the current line of code, since a collector may take several steps on one line. */
    void clear() {
        writes.clear();
        addresses.clear();
        barriers.clear();
    }
}
