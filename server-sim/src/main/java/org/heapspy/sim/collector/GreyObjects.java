package org.heapspy.sim.collector;

/** The objects that a trace has reached and not yet scanned. */
interface GreyObjects {
    void add(int object);

    /** There must be one. */
    int take();

    int size();

    /** The lines that trace the heap with it. */
    String code();

    void describe(CollectorStateBuilder state);

    /** How the caption for the object that was taken last begins. */
    default String scanned() {
        return "Marking: scanned";
    }

    /** What scanning that object costs. */
    default Observer.Work work() {
        return Observer.Work.TRACE;
    }
}
