package org.heapspy.source;

/** Counts a running VM's objects by class. */
public interface ClassCounter {
    /** How the warning starts that tells of a count that failed. */
    String FAILED = "The JVM's objects could not be counted";
    /**
     * Does not block: the counts, or a warning, reach the sink.
     *
     * @param liveOnly forces a full collection first
     */
    void count(boolean liveOnly);
}
