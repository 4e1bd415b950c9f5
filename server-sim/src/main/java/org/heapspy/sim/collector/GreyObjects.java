package org.heapspy.sim.collector;

/** The objects that a trace has reached and not yet scanned. */
interface GreyObjects {
    void add(int object);

    /** Removes and returns a grey object. There must be at least one. */
    int take();

    int size();

    /** The pseudocode for marking with this worklist. */
    String code();

    void describe(CollectorStateBuilder state);

    /** The first words of the caption for the object taken last. */
    default String scanned() {
        return "Marking: scanned";
    }

    /** The kind of work to count for scanning the object taken last. */
    default Observer.Work work() {
        return Observer.Work.TRACE;
    }
}
