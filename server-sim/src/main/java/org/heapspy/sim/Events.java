package org.heapspy.sim;

import org.heapspy.sim.collector.Observer;

/** The events that every simulation has. A collector adds its phases. */
public final class Events {
    public static final String ALLOCATION = "Allocation";
    public static final String GC_START = "GC start";
    public static final String STEP = "Collector step";
    static final String INCREMENT = Observer.INCREMENT;
    static final String GC_END = "GC end";
    static final String OUT_OF_MEMORY = "Out of memory";
    static final String LOST_OBJECT = "Lost object";

    private Events() {}
}
