package org.heapspy.source;

import java.util.List;
import org.heapspy.model.EventFilter;

/** Steers a live source. No method blocks, and any thread may call them. */
public interface Control {

    RunState state();

    /** Why this source can only be watched, or empty if it can be paused. */
    default String obstacle() {
        return "";
    }

    /** Stops at the next safepoint that is sent. During a step, it stops as soon as the source can. */
    void pause();

    /** Runs to the next safepoint that is sent and stays there. Each call is one safepoint; while running, it pauses. */
    void step();

    void resume();

    /** Replaces the filters, one per event. */
    void setFilters(List<EventFilter> filters);
}
