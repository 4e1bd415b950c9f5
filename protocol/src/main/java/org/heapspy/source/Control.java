package org.heapspy.source;

import java.util.List;
import org.heapspy.model.EventFilter;

/** Steers a live source. No method blocks, and any thread may call them. */
public interface Control {

    RunState state();

    /** Why this source cannot be paused, or empty if it can. */
    default String obstacle() {
        return "";
    }

    /** Stops at the next safepoint that is sent. During a step, it stops as soon as the source can. */
    void pause();

    /** Runs to the next safepoint that is sent, and pauses there. If the source is running, this just pauses it. */
    void step();

    void resume();

    /** Replaces the filters, one per event. */
    void setFilters(List<EventFilter> filters);
}
