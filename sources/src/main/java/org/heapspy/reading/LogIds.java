package org.heapspy.reading;

import java.util.NavigableSet;
import java.util.TreeSet;

/** The GC ids in one file of a log. A concurrent cycle's id reappears among later ids. */
public final class LogIds {
    private static final int LOWEST_KEPT = 64;

    private final NavigableSet<Long> lowest = new TreeSet<>();
    private long highest = -1;
    private long latest = -1;
    private boolean restarted;

    public void add(long id) {
        if (id != latest && !restarted && lowest.add(id) && lowest.size() > LOWEST_KEPT) {
            lowest.pollLast();
        }
        latest = id;
        highest = Math.max(highest, id);
    }

    /** A new VM has started, so the ids start again. */
    public void restart() {
        restarted |= !lowest.isEmpty();
        highest = -1;
    }

    public boolean hasRestart() {
        return restarted;
    }

    /** The highest id of the file's last VM, or -1. */
    public long highest() {
        return highest;
    }

    /** Whether ids are absent between an earlier file's highest and those here. */
    public boolean leaveGapAfter(long earlier) {
        Long next = lowest.higher(earlier);
        return next != null && next > earlier + 1;
    }
}
