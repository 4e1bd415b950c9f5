package org.heapspy.run;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.heapspy.source.Warning;

/** The warnings of a run, each once. Any thread may add and read. */
final class Warnings {
    private static final int MOST = 1000;

    private final CopyOnWriteArrayList<Warning> all = new CopyOnWriteArrayList<>();

    /** Tells whether it was added. */
    boolean add(Warning warning) {
        // Past the limit, a loss must still get in, or the run would pass for complete.
        boolean hasRoom = all.size() < MOST || (warning.dataLost() && !hasLostData());
        return hasRoom && all.addIfAbsent(warning);
    }

    List<Warning> all() {
        return Collections.unmodifiableList(all);
    }

    boolean hasLostData() {
        return all.stream().anyMatch(Warning::dataLost);
    }
}
