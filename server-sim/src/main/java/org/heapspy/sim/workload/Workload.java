package org.heapspy.sim.workload;

/** An endless program. */
public interface Workload {
    /** Does a little of its work. */
    void advance();
}
