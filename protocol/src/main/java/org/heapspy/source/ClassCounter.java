package org.heapspy.source;

/** Counts a running VM's objects by class. */
public interface ClassCounter {

    /**
     * Does not block: the counts, or a warning, reach the sink.
     *
     * @param liveOnly whether to force a full collection first
     */
    void count(boolean liveOnly);
}
